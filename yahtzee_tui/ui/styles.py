"""What each kind of text looks like, in each theme and on each kind of terminal."""

from dataclasses import dataclass
from enum import Flag, auto
from functools import cache

from rich.cells import cell_len
from rich.style import Style

from yahtzee_tui.storage.settings import Theme


class Ink(Flag):
    """What a piece of text means. Inks combine, and a later one paints over an earlier."""

    PLAIN = 0
    BAR = auto()
    COLUMN = auto()
    FIELD = auto()
    CHIP = auto()
    STRONG = auto()
    MUTED = auto()
    FAINT = auto()
    ACCENT = auto()
    GOOD = auto()
    BAD = auto()
    ADVICE = auto()
    DIE = auto()
    DIE_RIM = auto()
    GOLD = auto()
    GOLD_RIM = auto()
    WARNING = auto()
    HOVER = auto()
    FOCUS = auto()
    CARET = auto()
    UNLIT = auto()
    """Answers a click, but does not light up under the mouse."""

    # Flag's own are written in Python, and a frame calls them thousands of times.
    __hash__ = object.__hash__
    __or__ = cache(Flag.__or__)


_NO_COLOUR = {
    Ink.PLAIN: "default on default",
    Ink.FIELD: "underline",
    Ink.STRONG: "bold",
    Ink.FAINT: "dim",
    Ink.ACCENT: "bold",
    Ink.GOOD: "bold",
    Ink.BAD: "bold",
    Ink.GOLD: "bold reverse",
    Ink.WARNING: "bold reverse",
    Ink.HOVER: "reverse",
    Ink.FOCUS: "bold reverse",
    Ink.CARET: "reverse",
}
# Many such terminals show bold as a brighter colour, which turns black into grey.
_SIXTEEN_COLOURS = {
    Theme.DARK: _NO_COLOUR
    | {
        Ink.PLAIN: "bright_white on black",
        Ink.MUTED: "white",
        Ink.FAINT: "white dim",
        Ink.ACCENT: "bold bright_yellow",
        Ink.GOOD: "bold bright_green",
        Ink.BAD: "bold bright_red",
        Ink.ADVICE: "bright_cyan",
        Ink.GOLD: "not bold black on bright_yellow",
        Ink.WARNING: "bold bright_white on red",
        Ink.HOVER: "bright_white on blue",
        Ink.FOCUS: "not bold black on bright_cyan",
    },
    Theme.LIGHT: _NO_COLOUR
    | {
        Ink.PLAIN: "black on bright_white",
        Ink.STRONG: "",
        Ink.FAINT: "bright_black",
        Ink.ACCENT: "magenta",
        Ink.GOOD: "blue",
        Ink.BAD: "red",
        Ink.ADVICE: "blue",
        Ink.GOLD: "not bold black on bright_yellow",
        Ink.WARNING: "bold bright_white on red",
        Ink.HOVER: "black on bright_cyan",
        Ink.FOCUS: "bright_white on blue",
    },
}
# The backgrounds are near grey, so that they stay grey on a terminal of 256 colours.
# Good and bad are teal and orange, which colour-blind players can tell apart.
_FULL_COLOUR = {
    Theme.DARK: {
        Ink.PLAIN: "#e4e4e7 on #18191d",
        Ink.BAR: "on #2a2c33",
        Ink.COLUMN: "on #282a31",
        Ink.FIELD: "on #2f313a",
        Ink.CHIP: "on #343741",
        Ink.STRONG: "bold",
        Ink.MUTED: "#a0a4b0",
        Ink.FAINT: "#666a77",
        Ink.ACCENT: "bold #ffc857",
        Ink.GOOD: "bold #5fd7af",
        Ink.BAD: "bold #ff9468",
        Ink.ADVICE: "#87c3ff",
        Ink.DIE: "#18191d on #eeeeea",
        Ink.DIE_RIM: "#cbcbc6 on #eeeeea",
        Ink.GOLD: "#18191d on #ffc857",
        Ink.GOLD_RIM: "#d99f2b on #ffc857",
        Ink.WARNING: "bold #ffffff on #af2f1f",
        Ink.HOVER: "on #434755",
        Ink.FOCUS: "bold #ffffff on #1f5fa8",
        Ink.CARET: "#18191d on #ffc857",
    },
    Theme.LIGHT: {
        Ink.PLAIN: "#202228 on #f7f7f6",
        Ink.BAR: "on #e2e2e0",
        Ink.COLUMN: "on #e9e9e7",
        Ink.FIELD: "on #e2e2e0",
        Ink.CHIP: "on #dadad8",
        Ink.STRONG: "bold",
        Ink.MUTED: "#565a66",
        Ink.FAINT: "#8e919b",
        Ink.ACCENT: "bold #875000",
        Ink.GOOD: "bold #00695c",
        Ink.BAD: "bold #a82f08",
        Ink.ADVICE: "#0b57b0",
        Ink.DIE: "#ffffff on #33363f",
        Ink.DIE_RIM: "#565a66 on #33363f",
        Ink.GOLD: "#202228 on #ffbe3d",
        Ink.GOLD_RIM: "#d9961a on #ffbe3d",
        Ink.WARNING: "bold #ffffff on #af2f1f",
        Ink.HOVER: "on #c9dcf5",
        Ink.FOCUS: "bold #ffffff on #1f5fa8",
        Ink.CARET: "#ffffff on #202228",
    },
}

# Each stand-in is as wide as the character that it replaces, so that layouts hold.
_ASCII = str.maketrans(
    "─│┬┴┤╭╮╰╯━┃┏┓┗┛┄●○·…“”«»−×‹›▲▼▸★✦←→↑↓✓",
    '-|+++++++=#####.Oo.~""""-x<>^v>**<>^v+',
) | {0x2800 + dots: " '.:"[bool(dots & 0x1B) + 2 * bool(dots & 0xE4)] for dots in range(256)}


@dataclass(frozen=True)
class Look:
    """A theme, within what the terminal can show. `colours` is Rich's name for its range."""

    theme: Theme
    colours: str | None
    ascii: bool
    encoding: str

    @property
    def solid(self) -> bool:
        """Whether shapes can be solid colour. Otherwise they are drawn in outline."""
        return self._full_colour and not self.ascii

    @property
    def _full_colour(self) -> bool:
        return self.colours in {"256", "truecolor"}

    def style(self, ink: Ink) -> Style:
        return _style(self.theme, self._full_colour, self.colours is not None, ink)

    def text(self, text: str) -> str:
        if not self.ascii or text.isascii():
            return text
        return "".join(
            letter if letter.encode(self.encoding, "ignore") else "?" * cell_len(letter)
            for letter in text.translate(_ASCII)
        )


@cache
def _style(theme: Theme, full_colour: bool, any_colour: bool, ink: Ink) -> Style:
    few_colours = _SIXTEEN_COLOURS[theme] if any_colour else _NO_COLOUR
    palette = _FULL_COLOUR[theme] if full_colour else few_colours
    return Style.combine(Style.parse(palette.get(part, "")) for part in (Ink.PLAIN, *ink))
