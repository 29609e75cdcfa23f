"""The engine and the coach in plain strings, numbers and dicts.

What the package exports from here is supported for good, so it shows no internal type.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from os import PathLike
from typing import TYPE_CHECKING

from yahtzee_tui import engine
from yahtzee_tui.api.cards import TARGETS, checked_card, checked_rivals
from yahtzee_tui.api.checks import (
    ROLLS_LEFT,
    BadInput,
    as_int,
    checked_dice,
    no_such_box_text,
    number_in,
    rules_named,
)
from yahtzee_tui.api.documents import Document, advice_document, by_key, score_document
from yahtzee_tui.engine import DEFAULT_RULES, Position, RuleSet
from yahtzee_tui.engine import IllegalMove as IllegalMove
from yahtzee_tui.engine.dice import fresh_seed, positions_of
from yahtzee_tui.i18n import _, say

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution


def score(
    dice: Iterable[int],
    *,
    rules: str | PathLike[str] = DEFAULT_RULES.key,
    card: Mapping[str, int] | None = None,
    yahtzees: int | None = None,
) -> Document:
    """The points of `dice` in each legal box, and the Yahtzee bonus that they earn.

    `card` holds the filled boxes, and may hold `yahtzee-bonus` and `yahtzees`. The latter counts
    those made so far: by default, as many as the card proves.
    Raises ValueError for an impossible position.
    """
    return score_document(
        checked_card(rules_named(rules), card or {}, yahtzees), checked_dice(dice)
    )


def advise(
    dice: Iterable[int],
    rolls_left: int,
    *,
    rules: str | PathLike[str] = DEFAULT_RULES.key,
    card: Mapping[str, int] | None = None,
    yahtzees: int | None = None,
    rivals: Iterable[Mapping[str, int]] | None = None,
    target: int | None = None,
) -> Document:
    """Every legal move, best first. The position is given as for `score`.

    With the cards of `rivals`, or a `target` for the final total, each move also has `win`: its
    chance of beating them, or of reaching it. The moves are then ordered by that.

    The first call for a rule set loads its solution, or solves and caches it in some seconds.
    """
    rule_set = rules_named(rules)
    position = Position(
        checked_card(rule_set, card or {}, yahtzees),
        checked_dice(dice),
        number_in(ROLLS_LEFT, rolls_left, "rolls_left"),
        checked_rivals(rule_set, rivals or ()),
    )
    if target is None:
        return _advise(position)
    if position.rivals:
        raise BadInput(
            _("{flag} does not go with {others}: leave one out.", flag="target", others="rivals")
        )
    return _advise(position, number_in(TARGETS, target, "target"))


class Game:
    """A game in memory. A move that the rules refuse raises IllegalMove and changes nothing."""

    def __init__(
        self,
        players: Iterable[str],
        *,
        rules: str | PathLike[str] = DEFAULT_RULES.key,
        seed: int | None = None,
    ) -> None:
        seats = tuple(map(engine.Player, players))
        if isinstance(players, str) or not all(isinstance(seat.name, str) for seat in seats):
            raise TypeError("players must be a list of names")
        number = fresh_seed() if seed is None else as_int(seed)
        if number is None:
            raise TypeError("seed must be an integer")
        try:
            setup = engine.Setup(rules_named(rules), seats, number)
        except engine.BadInput as error:
            raise BadInput(say(error)) from None
        self._game = engine.Game.start(setup)

    @property
    def player(self) -> str | None:
        """Whose turn it is, until the game is finished."""
        return None if self.finished else self._game.player.name

    @property
    def dice(self) -> tuple[int, ...]:
        """The five faces; empty before a turn's first roll."""
        return self._game.dice

    @property
    def rolls_left(self) -> int:
        return self._game.rolls_left

    @property
    def options(self) -> dict[str, int]:
        """The boxes that may take the dice, each with its points."""
        return by_key(self._game.card.legal_points(self.dice)) if self.dice else {}

    @property
    def totals(self) -> dict[str, int]:
        """Each player's points so far, bonuses included, in seat order."""
        return {seat.player.name: seat.card.total for seat in self._game.seats}

    @property
    def finished(self) -> bool:
        return self._game.finished

    def roll(self, keep: Iterable[int] = ()) -> tuple[int, ...]:
        """Roll all dice but those that show the faces in `keep`, and return the five faces."""
        with self._refusals_in_words():
            self._game = self._game.roll(positions_of(self.dice, keep))
        return self.dice

    def enter(self, box: str) -> int:
        """End the turn with the dice in `box`, and return that box's points."""
        rules = self._game.rules
        if box not in rules.boxes:
            raise IllegalMove(no_such_box_text(rules, box))
        with self._refusals_in_words():
            self._game = self._game.enter(box)
        return self._game.turns[-1].points

    def advise(self) -> Document:
        """What the function `advise` says of the dice on the table, for points alone."""
        with self._refusals_in_words():
            position = self._game.position
        return _advise(replace(position, rivals=()))

    @contextmanager
    def _refusals_in_words(self) -> Iterator[None]:
        try:
            yield
        except IllegalMove as error:
            raise IllegalMove(say(error)) from None


def _advise(position: Position, target: int | None = None) -> Document:
    from yahtzee_tui.coach import winning  # NumPy waits until the coach is asked

    moves = winning.advise_to_win(_solution(position.card.rules), position, target)
    return advice_document(position, moves)


@lru_cache(maxsize=8)
def _solution(rules: RuleSet) -> "Solution":
    from yahtzee_tui.coach.cache import load_solution

    return load_solution(rules)
