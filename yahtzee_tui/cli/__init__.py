"""The command line: arguments in, text out. It imports the app only to start it."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from contextvars import copy_context

_INTERRUPTED = 130  # what a shell expects after Ctrl+C
_OBJECTS_PER_COLLECTION = 50_000  # at Python's own 700, garbage is looked for at every key


def main(argv: Sequence[str] | None = None) -> int:
    try:
        if argv is None:  # the process is ours
            gc.set_threshold(_OBJECTS_PER_COLLECTION)
            _drop_misleading_variables()
            argv = sys.argv[1:]

        from yahtzee_tui.cli.commands import run  # here, as Ctrl+C may come during imports

        return copy_context().run(run, argv)  # the language is this run's alone
    except KeyboardInterrupt:
        return _INTERRUPTED


def _drop_misleading_variables() -> None:
    """Textual and Rich would obey these, where they should not."""
    if os.environ.get("NO_COLOR") == "":  # no-color.org: an empty one does not count
        del os.environ["NO_COLOR"]
    for stream in range(3):
        with suppress(OSError):
            # Exported sizes go stale on a resize. A serial line needs them: it reports 0 by 0.
            if all(os.get_terminal_size(stream)):
                os.environ.pop("COLUMNS", None)
                os.environ.pop("LINES", None)
