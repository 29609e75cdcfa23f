"""The text of a rule file: TOML, as any editor may have saved it."""

import codecs
import json
import re
import unicodedata
from enum import Enum, auto
from typing import Any

MAX_FILE_BYTES = 64 * 1024

_BYTE_ORDER_MARKS = {  # that of UTF-32 begins like that of UTF-16, so it comes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_QUOTES = "\"'“”„‟‘’‚«»"
_ASSIGNMENT = re.compile(r"(?P<key>[^=#]*)=(?P<value>.*)")
_QUOTED = re.compile(rf"[{_QUOTES}](?P<text>.*?)[{_QUOTES}] *(#[^\n]*)?")
_LINE_NUMBER = re.compile(r"at line (\d+)")


class Flaw(Enum):
    TOO_LARGE = auto()
    RICH_TEXT = auto()
    ENCODING = auto()
    REPEATED = auto()
    SYNTAX = auto()


class BadText(ValueError):
    """A file that holds no keys and values. `line` is the one at fault, if there is one."""

    def __init__(self, flaw: Flaw, line_number: int = 0, line: str = "") -> None:
        super().__init__(flaw, line_number)
        self.flaw, self.line_number, self.line = flaw, line_number, line


def read_description(content: bytes) -> dict[str, Any]:
    """Raises BadText."""
    if len(content) > MAX_FILE_BYTES:
        raise BadText(Flaw.TOO_LARGE)
    lines = _decoded(content).splitlines()
    return _parsed(lines if _is_toml("\n".join(lines)) else [_repaired(line) for line in lines])


def description_text(description: dict[str, Any]) -> str:
    """JSON writes numbers, truth values and one-line strings just as TOML does."""

    def lines(table: dict[str, Any]) -> list[str]:
        return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items()]

    rules = {key: value for key, value in description.items() if key != "points"}
    return "\n".join([*lines(rules), "", "[points]", *lines(description["points"]), ""])


def _decoded(content: bytes) -> str:
    if content.startswith((rb"{\rtf", b"PK\x03\x04")):
        raise BadText(Flaw.RICH_TEXT)
    try:
        text = content.decode(_encoding(content))
    except UnicodeError:
        raise BadText(Flaw.ENCODING) from None
    if "\0" in text:
        raise BadText(Flaw.ENCODING)
    return text.replace("\ufeff", "")


def _encoding(content: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if content.startswith(mark):
            return encoding
    # A file begins with an ASCII character, of which UTF-16 makes two bytes, one of them 0.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(content.find(0), "utf-8")


def _toml(text: str) -> dict[str, Any]:
    import tomllib  # here, as most starts read no rule file

    return tomllib.loads(text)


def _is_toml(text: str) -> bool:
    try:
        _toml(text)
    except (ValueError, RecursionError):
        return False
    return True


def _repaired(line: str) -> str:
    """Undoes what editors do unasked: curly quotes, no-break spaces and a capital in True."""
    if _is_toml(line):
        return line
    line = " ".join(line.split())
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment:
        return line
    key, value = assignment["key"].strip(_QUOTES + " "), assignment["value"].strip()
    if quoted := _QUOTED.fullmatch(value):
        return f"{key} = {json.dumps(quoted['text'], ensure_ascii=False)}"
    return f"{key} = {unicodedata.normalize('NFKC', value).lower()}"


def _parsed(lines: list[str]) -> dict[str, Any]:
    try:
        return _toml("\n".join([*lines, ""]))
    except (ValueError, RecursionError) as error:
        if place := _LINE_NUMBER.search(str(error)):
            number = min(int(place[1]), len(lines))
        else:
            faulty = (number for number, line in enumerate(lines, 1) if not _is_toml(line))
            number = next(faulty, len(lines))
        line = lines[number - 1]
        # A line that is sound by itself can clash only with an earlier one.
        raise BadText(Flaw.REPEATED if _is_toml(line) else Flaw.SYNTAX, number, line) from None
