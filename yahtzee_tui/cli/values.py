"""Values as people type them, on any keyboard. Most readers serve argparse as a `type`."""

import os
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from yahtzee_tui.api import number_in
from yahtzee_tui.cli.output import overruled_encoding
from yahtzee_tui.engine import BadInput, Dice, Level, Player
from yahtzee_tui.engine.dice import DICE_COUNT, FACES
from yahtzee_tui.engine.players import clean_name

_DASHES = re.compile("[\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}－]|(?<=\\d)ー")
_COMPUTER = re.compile(r"bot ?:(.*)", re.IGNORECASE)
# The keys from 1 to 6 without Shift. The sixth is a dash in France, and § in Belgium and on Macs.
_AZERTY = str.maketrans("&é\"'(-§", "1234566")


def typed(word: str) -> str:
    """An argument as the terminal meant it. Paths do without: they must keep their bytes."""
    encoding = overruled_encoding()
    return os.fsencode(word).decode(encoding, "replace") if encoding else word


def plain(text: str) -> str:
    """`text` in normal widths and with plain dashes, without unseen direction marks."""
    return _DASHES.sub("-", unicodedata.normalize("NFKC", clean_name(text)))


def items(text: str) -> list[str]:
    """What stands between the commas and semicolons of any script."""
    parts = ("".join(part) for between, part in groupby(text, _is_separator) if not between)
    return [part.strip() for part in parts if clean_name(part)]


def _is_separator(character: str) -> bool:
    name = unicodedata.name(unicodedata.normalize("NFKC", character)[0], "")
    is_comma = unicodedata.category(character) == "Po" and name.endswith(("COMMA", "SEMICOLON"))
    return is_comma or character == "\N{GREEK ANO TELEIA}"


def whole_number(text: str) -> int | None:
    with suppress(ValueError):  # not normalised, which would make 42 of 4²
        return int(_DASHES.sub("-", clean_name(text)))
    return None


def number(flag: str, allowed: range) -> Callable[[str], int]:
    def read(text: str) -> int:
        value = whole_number(text)
        return number_in(allowed, text if value is None else value, flag)

    return read


def seed(text: str) -> int:
    if (value := whole_number(text)) is None:
        raise BadInput("--seed takes a whole number, not “{value}”.", value=text)
    return value


def game_id(text: str) -> int:
    if (value := whole_number(text)) is None:
        raise BadInput(
            "“{value}” is not a game's number: “yahtzee-tui history” lists them.", value=text
        )
    return value


def path(text: str) -> Path:
    if not text:  # a script's unset variable, which Path would take for this folder
        raise BadInput("A path cannot be empty.")
    return Path(text)


def level(text: str) -> Level:
    try:
        return Level(text.strip().lower())
    except ValueError:
        raise BadInput(
            "There is no computer player “{name}”: choose from {choices}.",
            name=text,
            choices=list(Level),
        ) from None


def players(text: str) -> list[Player]:
    """A blank name is left to the default. Only plain commas leave one: `Ann;` is one player."""
    parts = typed(text).replace("\n", ";").split(",")
    names = (name for part in parts for name in items(part) or [""])
    return [
        Player("", level(bot[1]))
        if (bot := _COMPUTER.fullmatch(plain(name)))
        else Player(clean_name(name))
        for name in names
    ]


def dice(text: str) -> Dice:
    keys = plain(typed(text))
    if re.fullmatch(r"[&é\"'(§\s,-]+", keys):
        keys = re.sub(r"[\s,]", "", keys)
        keys = (keys[::2] if keys[1::2] == "-" * (DICE_COUNT - 1) else keys).translate(_AZERTY)
    parts = re.findall(r"^-|\w+", keys)  # a dash in front makes a negative number
    digits = parts[0] if len(parts) == 1 else parts
    faces = tuple(unicodedata.decimal(each, 0) if len(each) == 1 else 0 for each in digits)
    if len(faces) != DICE_COUNT or not set(faces) <= set(FACES):
        raise BadInput(
            "“{dice}” is not five dice from 1 to 6, such as 34344 or 3-4-3-4-4.", dice=text
        )
    return faces
