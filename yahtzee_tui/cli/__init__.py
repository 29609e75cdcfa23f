"""The command line: arguments in, text out. It imports the app only to start it."""

import sys
from collections.abc import Sequence

_INTERRUPTED = 130  # what a shell expects after Ctrl+C


def main(argv: Sequence[str] | None = None) -> int:
    try:
        from yahtzee_tui.cli.dispatch import dispatch  # here, as Ctrl+C may come during imports

        return dispatch(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
