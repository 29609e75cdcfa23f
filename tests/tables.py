"""Fixtures for solved tables. A test run solves each rule set once, and its workers share it."""

import functools
import shutil

import pytest

from yahtzee_tui import paths
from yahtzee_tui.engine import RULE_SETS


@pytest.fixture(scope="session")
def _solve_once(tmp_path_factory, pytestconfig):
    """Gives a rule set's table, and the file that caches it."""
    run_folder = tmp_path_factory.getbasetemp()
    if hasattr(pytestconfig, "workerinput"):  # each xdist worker has a folder within the run's
        run_folder = run_folder.parent

    @functools.cache
    def solve_once(key):
        from yahtzee_tui.coach.cache import cache_file, load_table

        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(paths.HOME_VARIABLE, str(run_folder / "solved"))
            return load_table(RULE_SETS[key]), cache_file(RULE_SETS[key])

    return solve_once


@pytest.fixture(scope="session")
def tables(_solve_once):
    """`tables("house")` is the solved table of that rule set."""
    return lambda key: _solve_once(key)[0]


@pytest.fixture
def cached_tables(_solve_once, home):
    """`cached_tables("house")` puts that table into this test's cache, and gives its file."""

    def cache(key):
        _, solved = _solve_once(key)
        paths.cache_folder().mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(solved, paths.cache_folder() / solved.name)

    return cache
