"""The command line: arguments in, text out. It imports the app only to start it."""

import gc
import sys
from collections.abc import Sequence

from yahtzee_tui.cli.environment import drop_misleading_variables, use_locale_encoding

_INTERRUPTED = 130  # what a shell expects after Ctrl+C
_OBJECTS_PER_COLLECTION = 50_000  # at Python's own 700, garbage is looked for at every key


def main(argv: Sequence[str] | None = None) -> int:
    try:
        if argv is None:  # the process is ours
            gc.set_threshold(_OBJECTS_PER_COLLECTION)
            use_locale_encoding()
            drop_misleading_variables()
            argv = sys.argv[1:]

        from yahtzee_tui.cli.dispatch import dispatch  # here, as Ctrl+C may come during imports

        return dispatch(argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
