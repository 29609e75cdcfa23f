"""A word or a number written on dice, a character to a die."""

from collections.abc import Collection

from yahtzee_tui.ui.picture import Line, beside
from yahtzee_tui.ui.widgets.dice import DieSize, die_showing

_CHARACTERS = "0123456789YAHTZE"
_STROKES = (
    "┏━┓|╺┓ |┏━┓|╺━┓|╻ ╻|┏━╸|┏━╸|╺━┓|┏━┓|┏━┓|╻ ╻|┏━┓|╻ ╻|╺┳╸|╺━┓|┏━╸",
    "┃ ┃| ┃ |┏━┛| ━┫|┗━┫|┗━┓|┣━┓|  ┃|┣━┫|┗━┫|┗┳┛|┣━┫|┣━┫| ┃ | ╱ |┣━ ",
    "┗━┛|╺┻╸|┗━╸|╺━┛|  ╹|╺━┛|┗━┛|  ╹|┗━┛|╺━┛| ╹ |╹ ╹|╹ ╹| ╹ |┗━╸|┗━╸",
)


def lettered(text: str, solid: bool, gold: Collection[int] = ()) -> list[Line]:
    return beside(
        [
            die_showing(_glyph(character, solid), DieSize.MEDIUM, solid, at in gold)
            for at, character in enumerate(text)
        ]
    )


def _glyph(character: str, solid: bool) -> list[str]:
    if not solid:
        return ["", character, ""]
    return [row.split("|")[_CHARACTERS.index(character)] for row in _STROKES]
