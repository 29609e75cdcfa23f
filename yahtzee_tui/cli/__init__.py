"""The command line: arguments in, text out. It imports the app only to start it."""

import sys
from collections.abc import Sequence

from yahtzee_tui.cli.environment import drop_misleading_variables, use_locale_encoding

_INTERRUPTED = 130  # what a shell expects after Ctrl+C


def main(argv: Sequence[str] | None = None) -> int:
    try:
        if argv is None:  # the process is ours
            use_locale_encoding()
            drop_misleading_variables()
            argv = sys.argv[1:]

        from yahtzee_tui.cli.dispatch import dispatch  # here, as Ctrl+C may come during imports

        return dispatch(argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
