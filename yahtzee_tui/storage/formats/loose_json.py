"""Reading what can be read of a JSON object that a person has edited."""

import json
import re
from typing import Any, NamedTuple

_UNDECODABLE = "\ufffd"  # what decoding puts in place of bytes of another encoding
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|(?://|#)[^\n]*|/\*[\s\S]*?\*/")
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_KEY = re.compile(rf"({_STRING})\s*:\s*")


class Member(NamedTuple):
    value: Any
    line: int


def first_faulty_line(text: str) -> int | None:
    """Where `text` stops being a JSON object, if it does."""
    if _UNDECODABLE in text:
        return _line_at(text, text.index(_UNDECODABLE))
    try:
        return None if isinstance(json.loads(text), dict) else 1
    except json.JSONDecodeError as error:
        before = text[: error.pos].rstrip()
        # Before Python 3.13, a trailing comma is blamed on the bracket that follows it.
        if before.endswith(",") and text.startswith(("]", "}"), error.pos):
            return _line_at(text, len(before))
        return error.lineno
    except (ValueError, RecursionError):
        return 1


def readable_members(text: str) -> dict[str, Member]:
    """Each key whose value reads, with comments and trailing commas passed over."""
    text = _TRAILING_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text))
    members = {}
    position = 0
    while key := _KEY.search(text, position):
        try:
            value, position = json.JSONDecoder().raw_decode(text, key.end())
            members[json.loads(key[1])] = Member(value, _line_at(text, key.start()))
        except (ValueError, RecursionError):
            position = key.end()
    return members


def _blanked(match: re.Match[str]) -> str:
    """A string stays as it is. Anything else leaves only its line ends, to keep the numbering."""
    return match[1] or "\n" * match[0].count("\n")


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
