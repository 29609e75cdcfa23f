"""Solutions on disk: a checksum, then the values. The checksum covers the rules too."""

import os
from contextlib import suppress
from hashlib import sha256
from math import prod
from pathlib import Path

import numpy as np

from yahtzee_tui import paths
from yahtzee_tui.coach.solution import Progress, Solution, solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import RULE_SETS, RuleSet

CUSTOM_SOLUTIONS_KEPT = 8  # beside those of the built-in rule sets
_SUFFIX = ".table"
_FORMAT = b"yahtzee-tui table 1"  # to be changed with the file's layout, or the solver's results
_STORED_FLOAT = np.dtype("<f4")
_CHECKSUM_BYTES = sha256().digest_size


def cache_file(rules: RuleSet) -> Path:
    return paths.cache_folder() / f"{rules.fingerprint}{_SUFFIX}"


def load_solution(
    rules: RuleSet, *, force: bool = False, progress: Progress | None = None
) -> Solution:
    """The cached solution, or else (or if forced) a newly solved one, cached if that is possible.

    `progress` is called only while solving, with the share done. It may raise to cancel.
    """
    space = StateSpace(rules)
    solution = None if force else _read(space)
    if solution is None:
        solution = solve(space, progress)
        _write(solution)
    if rules.fingerprint not in RULE_SETS:
        _keep_recent(cache_file(rules))
    return solution


def _read(space: StateSpace) -> Solution | None:
    size = prod(space.shape) * _STORED_FLOAT.itemsize
    try:
        with cache_file(space.rules).open("rb") as file:
            checksum, content = file.read(_CHECKSUM_BYTES), file.read(size + 1)
    except OSError:
        return None
    if checksum != _checksum(space, content):
        return None
    return Solution(space, np.frombuffer(content, _STORED_FLOAT).reshape(space.shape))


def _write(solution: Solution) -> None:
    content = solution.values.astype(_STORED_FLOAT).tobytes()
    with suppress(OSError):  # the only harm is another solve next time
        paths.write_atomically(
            cache_file(solution.rules), _checksum(solution.space, content) + content
        )


def _keep_recent(just_used: Path) -> None:
    """Delete the solutions of users' rule sets that have gone unused the longest."""
    with suppress(OSError):  # a read-only folder, or another process at the same work
        os.utime(just_used)
        files = just_used.parent.glob(f"*{_SUFFIX}")
        others = [file for file in files if file.stem not in RULE_SETS and file != just_used]
        others.sort(key=lambda file: file.stat().st_mtime, reverse=True)
        for file in others[CUSTOM_SOLUTIONS_KEPT - 1 :]:
            file.unlink()


def _checksum(space: StateSpace, content: bytes) -> bytes:
    return sha256(_FORMAT + space.fingerprint() + content).digest()
