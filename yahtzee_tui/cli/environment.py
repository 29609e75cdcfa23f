"""Making the process agree with its terminal, before anything is read or written."""

import codecs
import locale
import os
import sys
from contextlib import suppress

_STANDARD_STREAMS = (0, 1, 2)


def use_locale_encoding() -> None:
    """Start again outside Python's UTF-8 mode, if the locale has another encoding.

    That mode is the default from Python 3.15. It decides how arguments and file names are read as
    well as the streams, and it cannot be left while running.
    """
    if sys.platform == "win32" or not sys.flags.utf8_mode or "utf8" in sys._xoptions:
        return
    with suppress(LookupError, OSError):  # an encoding that Python lacks, or no Python to start
        if codecs.lookup(locale.getencoding()).name not in {"utf-8", "ascii"}:
            os.execv(sys.executable, [sys.executable, "-X", "utf8=0", *sys.orig_argv[1:]])


def drop_misleading_variables() -> None:
    """Textual and Rich would obey these, where they should not."""
    if os.environ.get("NO_COLOR") == "":  # no-color.org: an empty one does not count
        del os.environ["NO_COLOR"]
    if any(map(_knows_its_size, _STANDARD_STREAMS)):  # exported sizes go stale on a resize
        os.environ.pop("COLUMNS", None)
        os.environ.pop("LINES", None)


def _knows_its_size(descriptor: int) -> bool:
    """A terminal on a serial line may not: it reports 0 by 0."""
    try:
        return all(os.get_terminal_size(descriptor))
    except OSError:
        return False
