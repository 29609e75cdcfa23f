"""Fixtures for solved solutions. A test run solves each rule set once, and its workers share it."""

import functools
import shutil

import pytest

from yahtzee_tui import paths
from yahtzee_tui.engine import RULE_SETS


@pytest.fixture(scope="session")
def _solve_once(tmp_path_factory, pytestconfig):
    """Gives a rule set's solution, and the file that caches it."""
    run_folder = tmp_path_factory.getbasetemp()
    if hasattr(pytestconfig, "workerinput"):  # each xdist worker has a folder within the run's
        run_folder = run_folder.parent

    @functools.cache
    def solve_once(key):
        from yahtzee_tui.coach.cache import cache_file, load_solution

        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(paths.HOME_VARIABLE, str(run_folder / "solved"))
            return load_solution(RULE_SETS[key]), cache_file(RULE_SETS[key])

    return solve_once


@pytest.fixture(scope="session")
def solutions(_solve_once):
    """`solutions("house")` is the solved solution of that rule set."""
    return lambda key: _solve_once(key)[0]


@pytest.fixture
def cached_solutions(_solve_once, home):
    """`cached_solutions("house")` puts that solution into this test's cache, and gives its file."""

    def cache(key):
        _, solved = _solve_once(key)
        paths.cache_folder().mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(solved, paths.cache_folder() / solved.name)

    return cache
