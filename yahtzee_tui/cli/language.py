"""Which language a run speaks."""

from collections.abc import Iterator
from contextlib import contextmanager

from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import current_language, languages, use_language


def read_language(text: str) -> str:
    if (code := text.strip().lower()) not in languages():
        raise BadInput(
            _(
                "There is no language “{name}”: choose from {choices}.",
                name=text,
                choices=", ".join(languages()),
            )
        )
    return code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = current_language()
    use_language(code)
    try:
        yield
    finally:
        use_language(before)
