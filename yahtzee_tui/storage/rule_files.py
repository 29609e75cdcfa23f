"""Users' rule sets: finding, listing and writing their files."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from yahtzee_tui import paths
from yahtzee_tui.engine import RULE_SETS, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.rule_description import build_rules, describe
from yahtzee_tui.engine.rule_errors import BadRules
from yahtzee_tui.engine.rules import CUSTOM_PREFIX
from yahtzee_tui.storage.formats.rule_text import (
    MAX_FILE_BYTES,
    BadText,
    description_text,
    read_description,
)

_SUFFIX = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)  # Notepad adds .txt unasked
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")
_LONGEST_STEM = 40


class RuleFileError(ValueError):
    """A rule set cannot be found, read or written."""


class BadRuleFile(RuleFileError):
    def __init__(self, path: Path, cause: BadRules | BadText | OSError) -> None:
        super().__init__(path, cause)
        self.path, self.cause = path, cause


class RulesNotSaved(RuleFileError):
    def __init__(self, path: Path, cause: OSError) -> None:
        super().__init__(path, cause)
        self.path, self.cause = path, cause


class NoSuchRules(RuleFileError):
    def __init__(self, wanted: str, choices: list[str]) -> None:
        super().__init__(wanted)
        self.wanted, self.choices = wanted, choices


class AmbiguousRules(RuleFileError):
    """Several files of that name hold different rules."""

    def __init__(self, wanted: str, files: list[Path]) -> None:
        super().__init__(wanted)
        self.wanted, self.files = wanted, files


class RulesNameTaken(RuleFileError):
    """The file at `path` holds other rules of that name."""

    def __init__(self, name: str, path: Path) -> None:
        super().__init__(name)
        self.name, self.path = name, path


class RuleFolder(NamedTuple):
    rule_sets: dict[Path, RuleSet]
    bad_files: list[BadRuleFile]


def rules_folder() -> Path:
    """It may not exist yet."""
    return paths.data_folder() / "rules"


def list_rule_files() -> RuleFolder:
    """The data folder's rule sets in the order of their files' names, and the files that fail."""
    folder = RuleFolder({}, [])
    for path in _files():
        try:
            folder.rule_sets[path] = read_rule_file(path)
        except BadRuleFile as error:
            folder.bad_files.append(error)
    return folder


def read_rule_file(path: Path) -> RuleSet:
    """Raises BadRuleFile."""
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            raise IsADirectoryError if path.is_dir() else FileNotFoundError
        with path.open("rb") as file:
            return build_rules(read_description(file.read(MAX_FILE_BYTES + 1)))
    except (BadRules, BadText, OSError) as error:
        raise BadRuleFile(path, error) from None


def find_rules(wanted: str | os.PathLike[str]) -> RuleSet:
    """By built-in key, by path, or by name in the data folder. Raises RuleFileError."""
    if not isinstance(wanted, str):
        return read_rule_file(Path(wanted))
    text = wanted.strip()
    if built_in := RULE_SETS.get(text.lower()):
        return built_in
    path = Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises on ~nobody
    is_path = bool(_SUFFIX.search(text)) or path.name != text
    if is_path and os.path.exists(path):  # noqa: PTH110 - pathlib's raises on too long a name
        return read_rule_file(path)
    folder = list_rule_files()
    if rules := _find_in(folder, text):
        return rules
    if _SUFFIX.search(text):
        raise BadRuleFile(path, FileNotFoundError())
    raise NoSuchRules(text, [*RULE_SETS, *map(_stem, _files())])


def save_rules(rules: RuleSet, *, overwrite: bool = False) -> Path:
    """Write a user's rule set into the data folder, and give its file. Raises RuleFileError.

    Other rules of the same name raise RulesNameTaken, unless they are to be overwritten.
    """
    assert rules.name is not None
    namesakes = _named(list_rule_files(), rules.name)
    for path, namesake in namesakes.items():
        if namesake == rules:
            return path  # untouched, with any comments that its author wrote
    path = next(iter(namesakes), None) or _free_path(rules.name)
    if namesakes and not overwrite:
        raise RulesNameTaken(rules.name, path)
    try:
        paths.write_atomically(path, description_text(describe(rules)).encode())
    except OSError as error:
        raise RulesNotSaved(path, error) from None
    return path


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


def _named(folder: RuleFolder, name: str) -> dict[Path, RuleSet]:
    return {
        path: rules
        for path, rules in folder.rule_sets.items()
        if name_key(rules.name or "") == name_key(name)
    }


def _find_in(folder: RuleFolder, text: str) -> RuleSet | None:
    """A file's name goes before a rule set's own, except after `custom:`."""
    prefixed = text.lower().startswith(CUSTOM_PREFIX)
    name = text[len(CUSTOM_PREFIX) :] if prefixed else text
    stem = name_key(_SUFFIX.sub("", name))
    by_name = list(_named(folder, name))
    by_stem = [path for path in _files() if name_key(_stem(path)) == stem]
    files = (by_name or by_stem) if prefixed else (by_stem or by_name)
    found = [read_rule_file(path) for path in files]
    if len({rules.fingerprint for rules in found}) > 1:
        raise AmbiguousRules(text, files)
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
