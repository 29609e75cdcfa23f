"""Bringing another data folder's rule files into this one's."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path

from yahtzee_tui import paths
from yahtzee_tui.engine import RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.rule_keys import MAX_RULES_NAME_LENGTH
from yahtzee_tui.storage.rule_files import RulesNotSaved, list_rule_files, rules_folder, save_rules


@contextmanager
def adding_rule_sets(rule_sets: dict[Path, RuleSet]) -> Iterator[list[str]]:
    """Gives the names of those that were new. If the block fails, their files go again."""
    names = []
    with ExitStack() as on_failure:
        for source, rules in rule_sets.items():
            if (name := _free_name(rules)) is not None:
                on_failure.callback(_write(source, rules, name).unlink)
                names.append(name)
        yield names
        on_failure.pop_all()


def _free_name(rules: RuleSet) -> str | None:
    """Its own name, with a number if other rules have that. None if it is here already."""
    here = list_rule_files().rule_sets.values()
    for name in _numbered(rules.name or ""):
        namesakes = [each for each in here if name_key(each.name or "") == name_key(name)]
        if not namesakes:
            return name
        if any(each.fingerprint == rules.fingerprint for each in namesakes):
            break
    return None


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        suffix = f" {number}"
        yield name[: MAX_RULES_NAME_LENGTH - len(suffix)].rstrip() + suffix


def _write(source: Path, rules: RuleSet, name: str) -> Path:
    """A plain copy where that can be, which keeps the file's name and its comments."""
    path = rules_folder() / source.name
    if name != rules.name or path.exists():
        return save_rules(replace(rules, name=name))
    try:
        paths.write_atomically(path, source.read_bytes())
    except OSError as error:
        raise RulesNotSaved(path, error) from None
    return path
