"""Which language a run speaks."""

from yahtzee_tui.cli.errors import BadInput
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import languages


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
