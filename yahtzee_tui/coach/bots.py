"""The computer players. Each sees only the position, and always answers it the same way."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from yahtzee_tui.coach.holds import hand_number
from yahtzee_tui.coach.rule_of_thumb import RuleOfThumb
from yahtzee_tui.engine import Choice, Level, Position

if TYPE_CHECKING:
    from yahtzee_tui.coach.table import Table

_RULES_OF_THUMB = {Level.EASY: RuleOfThumb(thrift=0.2), Level.MEDIUM: RuleOfThumb(thrift=1.0)}
_HARD_FORESIGHT = 0.7


def needs_table(level: Level) -> bool:
    return level not in _RULES_OF_THUMB


def choose(level: Level, position: Position, table: "Table | None") -> Choice:
    if not needs_table(level):
        return _RULES_OF_THUMB[level].choose(position)
    if table is None:
        raise ValueError(f"the {level} player needs a table")
    from yahtzee_tui.coach.plan import plan_turn  # here, so that the others play without NumPy

    plan = plan_turn(_short_sighted(table) if level is Level.HARD else table, position.card)
    return plan.best(hand_number(position.dice), position.rolls_left)


@lru_cache(maxsize=1)
def _short_sighted(table: "Table") -> "Table":
    """The table of a player to whom points in later turns count for less than points now."""
    return replace(table, values=table.values * _HARD_FORESIGHT)
