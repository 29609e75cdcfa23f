"""Users' rule files: reading, finding and writing them."""

import json
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from yahtzee_tui import paths
from yahtzee_tui.engine import EXAMPLES, RULE_SETS, BadInput, Refusal, RuleSet
from yahtzee_tui.engine.players import excerpt, is_showable, name_key
from yahtzee_tui.engine.rule_description import build_rules, describe
from yahtzee_tui.engine.rules import CUSTOM_PREFIX
from yahtzee_tui.storage.codec import text_of

_MAX_KB = 64
_SUFFIX = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)  # Notepad adds .txt unasked
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")
_LONGEST_STEM = 40
_QUOTED_VALUE = re.compile(
    r"""(?<=[=\[,]) *(?:["“”„«»](.*?)["“”«»]|['‘’‚](.*?)['‘’])(?= *(?:[,\]#]|$))""", re.MULTILINE
)
_TRUTH_VALUE = re.compile(r"= *(true|false) *(#.*)?$", re.IGNORECASE | re.MULTILINE)


class RulesNameTaken(BadInput):
    """Other rules have that name, and saving would replace them."""


class RuleFolder(NamedTuple):
    rule_sets: dict[Path, RuleSet]
    bad_files: list[BadInput]


def rules_folder() -> Path:
    """It may not exist yet."""
    return paths.data_folder() / "rules"


def list_rule_files() -> RuleFolder:
    """The data folder's rule sets in the order of their files' names, and the files that fail."""
    folder = RuleFolder({}, [])
    for path in _files():
        try:
            folder.rule_sets[path] = read_rule_file(path)
        except BadInput as error:
            folder.bad_files.append(error)
    return folder


def read_rule_file(path: Path) -> RuleSet:
    """Raises BadInput, with the file and the fix."""
    try:
        return build_rules(_description(_text_of(path)))
    except BadInput as fault:
        raise BadInput("{file}: {fault}", file=_shown(path), fault=fault) from None


def _text_of(path: Path) -> str:
    if os.path.isdir(path):  # noqa: PTH112 - pathlib's raises on too long a name
        raise BadInput("It is a folder: name a .toml file.")
    if not os.path.isfile(path):  # noqa: PTH113 - and opening a pipe would wait for ever
        raise BadInput("There is no such file: check the path.")
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_KB * 1024 + 1)
    except OSError as error:
        raise BadInput("It cannot be read: {cause}.", cause=error.strerror) from None
    if len(content) > _MAX_KB * 1024:
        raise BadInput(
            "It is over {size} KB, too large for a rule file: name another file.", size=_MAX_KB
        )
    if content.startswith(rb"{\rtf"):  # what TextEdit saves unless it is told otherwise
        raise BadInput("It is a formatted document: save it as plain text.")
    return text_of(content)


def _description(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(text)
    lines = text.splitlines()
    try:
        return tomllib.loads(_as_typed("\n".join([*lines, ""])))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        where = {"number": number, "line": excerpt(lines[number - 1])}
        if str(error).startswith(("Cannot overwrite", "Cannot declare")):
            raise BadInput(
                "Line {number} ({line}) repeats a key: remove one of the two.", **where
            ) from None
        raise BadInput(
            'Line {number} ({line}) is not TOML: write key = 12 for a number, or key = "text".',
            **where,
        ) from None


def _as_typed(text: str) -> str:
    """Without what editors do unasked: curly quotes, no-break spaces and a capital in True."""
    text = _QUOTED_VALUE.sub(r'"\1\2"', text.replace("\N{NO-BREAK SPACE}", " "))
    return _TRUTH_VALUE.sub(lambda value: value[0].lower(), text)


def find_rules(wanted: str | os.PathLike[str]) -> RuleSet:
    """A built-in, a file by its path, one in the data folder, or an example. Raises BadInput."""
    if not isinstance(wanted, str):
        return read_rule_file(Path(wanted))
    text = wanted.strip()
    if built_in := RULE_SETS.get(text.lower()):
        return built_in
    path = Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises on ~nobody
    is_path = bool(_SUFFIX.search(text)) or path.name != text
    if is_path and os.path.exists(path):  # noqa: PTH110 - pathlib's raises on too long a name
        return read_rule_file(path)
    if rules := _own(text) or _example(text):
        return rules
    if _SUFFIX.search(text):
        return read_rule_file(path)
    choices = dict.fromkeys([*RULE_SETS, *map(excerpt, map(_stem, _files())), *EXAMPLES])
    raise BadInput(
        "There is no rule set “{name}”: choose from {choices}.",
        name=excerpt(text),
        choices=[*choices],
    )


def save_rules(rules: RuleSet, *, overwrite: bool = False) -> Path:
    """Write a user's rule set into the data folder, and give its file. Raises Refusal.

    Other rules of the same name raise RulesNameTaken, unless they are to be overwritten.
    """
    assert rules.name is not None
    namesakes = _named(list_rule_files().rule_sets, rules.name)
    for path, namesake in namesakes.items():
        if namesake == rules:
            return path  # untouched, with any comments that its author wrote
    path = next(iter(namesakes), None) or _free_path(rules.name)
    if namesakes and not overwrite:
        raise RulesNameTaken("There are rules called {name} already.", name=rules.name)
    try:
        paths.write_atomically(path, _toml(describe(rules)).encode())
    except OSError as error:
        raise Refusal(
            "Cannot write “{path}”: {cause}.", path=_shown(path), cause=error.strerror
        ) from None
    return path


def _toml(description: dict[str, Any]) -> str:
    points = [("[points]\n", description.pop("points"))] if "points" in description else []
    lower = [("[[lower]]\n", box) for box in description.pop("lower", ())]
    # JSON writes numbers, truth values, lists and one-line strings just as TOML does.
    return "\n".join(
        heading
        + "".join(f"{key} = {json.dumps(table[key], ensure_ascii=False)}\n" for key in table)
        for heading, table in [("", description), *points, *lower]
    )


def _files() -> list[Path]:
    return rule_files_in(rules_folder())


def rule_files_in(folder: Path) -> list[Path]:
    try:
        found = [path for path in folder.iterdir() if _SUFFIX.search(path.name)]
    except OSError:
        return []
    visible = (path for path in found if not path.name.startswith("."))
    return sorted(visible, key=lambda path: (name_key(_stem(path)), path.name))


def _stem(path: Path) -> str:
    return _SUFFIX.sub("", path.name)


def _shown(path: Path) -> str:
    return "".join(filter(is_showable, str(path)))


def _named(rule_sets: Mapping[Path, RuleSet], name: str) -> dict[Path, RuleSet]:
    key = name_key(name)
    return {path: rules for path, rules in rule_sets.items() if name_key(rules.name or "") == key}


def _example(text: str) -> RuleSet | None:
    for stem, rules in EXAMPLES.items():
        if name_key(text) in map(name_key, (stem, rules.key, rules.name or "")):
            return rules
    return None


def _own(text: str) -> RuleSet | None:
    """A file's name goes before a rule set's own, except after `custom:`."""
    prefixed = text.lower().startswith(CUSTOM_PREFIX)
    name = text[len(CUSTOM_PREFIX) :] if prefixed else text
    stem = name_key(_SUFFIX.sub("", name))
    by_name = list(_named(list_rule_files().rule_sets, name))
    by_stem = [path for path in _files() if name_key(_stem(path)) == stem]
    files = (by_name or by_stem) if prefixed else (by_stem or by_name)
    found = [read_rule_file(path) for path in files]
    if len({rules.fingerprint for rules in found}) > 1:
        raise BadInput(
            "Several rule sets are called “{name}”: give the path of one ({files}).",
            name=excerpt(text),
            files=[*map(_shown, files)],
        )
    return next(iter(found), None)


def _free_path(name: str) -> Path:
    taken = {name_key(_stem(path)) for path in _files()}
    free = next(stem for stem in _stems_for(name) if name_key(stem) not in taken)
    return rules_folder() / f"{free}.toml"


def _stems_for(name: str) -> Iterator[str]:
    """File names that are safe on every system, and that `find_rules` can tell from built-ins."""
    stem = re.sub(r"[\W_]+", "-", name.lower())[:_LONGEST_STEM].strip("-") or "rules"
    if stem not in RULE_SETS and not _WINDOWS_DEVICE.fullmatch(stem):
        yield stem
    yield from (f"{stem}-{number}" for number in count(2))
