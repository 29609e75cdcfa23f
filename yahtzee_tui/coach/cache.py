"""Solutions on disk: a checksum, then the values. The checksum covers how the rules play too."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import numpy as np

from yahtzee_tui import paths
from yahtzee_tui.coach.solution import Progress, Solution, solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.engine import RULE_SETS, RuleSet

CUSTOM_SOLUTIONS_KEPT = 8  # beside those of the built-in rule sets
_SUFFIX = ".table"
_FORMAT = b"yahtzee-tui table 2"  # to be changed with the numbering of states, or their values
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
    solution = None if force else read_solution(rules)
    if solution is None:
        solution = solve(StateSpace(rules), progress)
        _write(solution)
        _keep_recent(rules)
    return solution


def read_solution(rules: RuleSet) -> Solution | None:
    """The cached solution, if there is a sound one."""
    try:
        content = memoryview(cache_file(rules).read_bytes())
    except OSError:
        return None
    checksum, values = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    if checksum != _checksum(rules, values):
        return None
    _keep_recent(rules)
    space = StateSpace(rules)
    return Solution(space, np.frombuffer(values, _STORED_FLOAT).reshape(space.shape))


def _write(solution: Solution) -> None:
    content = solution.values.astype(_STORED_FLOAT).tobytes()
    with suppress(OSError):  # the only harm is another solve next time
        paths.write_atomically(
            cache_file(solution.rules), _checksum(solution.rules, content) + content
        )


def _keep_recent(rules: RuleSet) -> None:
    """Delete the solutions of users' rule sets that have gone unused the longest."""
    if rules.fingerprint in RULE_SETS:
        return
    just_used = cache_file(rules)
    with suppress(OSError):  # a read-only folder, or another process at the same work
        os.utime(just_used)
        files = just_used.parent.glob(f"*{_SUFFIX}")
        others = [file for file in files if file.stem not in RULE_SETS and file != just_used]
        others.sort(key=lambda file: file.stat().st_mtime, reverse=True)
        for file in others[CUSTOM_SOLUTIONS_KEPT - 1 :]:
            file.unlink()


def _checksum(rules: RuleSet, content: bytes | memoryview) -> bytes:
    return sha256(_FORMAT + rules.fingerprint.encode() + content).digest()
