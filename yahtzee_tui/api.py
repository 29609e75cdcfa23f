"""The engine and the coach in plain strings, numbers and dicts, for Python and for the commands.

What the package exports from here is supported for good, so it shows no internal type.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from yahtzee_tui import engine
from yahtzee_tui.engine import DEFAULT_RULES, RULE_SETS, Box, Card, Dice, Keep, Position, RuleSet
from yahtzee_tui.engine import IllegalMove as IllegalMove
from yahtzee_tui.engine.dice import ROLLS_PER_TURN, checked, fresh_seed, positions_of
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.refusals import refusal_text, seating_text
from yahtzee_tui.i18n.words import box_label

if TYPE_CHECKING:
    from yahtzee_tui.coach.advice import Advice
    from yahtzee_tui.coach.table import Table

Document = dict[str, Any]

ROLLS_LEFT = range(ROLLS_PER_TURN)
YAHTZEES = range(max(len(rules.boxes) for rules in RULE_SETS.values()) + 1)


class BadInput(ValueError):
    """An argument that cannot be right. The message names the cause and the choices."""


def score(
    dice: Iterable[int],
    *,
    rules: str = DEFAULT_RULES.key,
    card: Mapping[str, int] | None = None,
    yahtzees: int | None = None,
) -> Document:
    """The points of `dice` in each legal box, and the Yahtzee bonus that they earn.

    `card` holds the filled boxes. `yahtzees` counts those made so far: by default, as many as
    the card proves. Raises ValueError for an impossible position.
    """
    return score_document(checked_card(rules_named(rules), card or {}, yahtzees), _dice(dice))


def advise(
    dice: Iterable[int],
    rolls_left: int,
    *,
    rules: str = DEFAULT_RULES.key,
    card: Mapping[str, int] | None = None,
    yahtzees: int | None = None,
) -> Document:
    """Every legal move, best first. The position is given as for `score`.

    The first call for a rule set loads its table, or solves and caches it in some seconds.
    """
    position = Position(
        checked_card(rules_named(rules), card or {}, yahtzees),
        _dice(dice),
        number_in(ROLLS_LEFT, rolls_left, "rolls_left"),
    )
    return _advise(position)


class Game:
    """A game in memory. A move that the rules refuse raises IllegalMove and changes nothing."""

    def __init__(
        self, players: Iterable[str], *, rules: str = DEFAULT_RULES.key, seed: int | None = None
    ) -> None:
        if isinstance(players, str):
            raise TypeError("players must be a list of names, not one string")
        seats = tuple(map(engine.Player, players))
        try:
            setup = engine.Setup(rules_named(rules), seats, fresh_seed() if seed is None else seed)
        except engine.BadPlayers as error:
            raise BadInput(seating_text(error)) from None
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
        seats = zip(self._game.players, self._game.cards, strict=True)
        return {player.name: card.total for player, card in seats}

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
            raise IllegalMove(_no_such_box_text(rules, box))
        with self._refusals_in_words():
            self._game = self._game.enter(Box(box))
        return self._game.turns[-1].points

    def advise(self) -> Document:
        """What the function `advise` says of the dice on the table."""
        with self._refusals_in_words():
            position = self._game.position
        return _advise(position)

    @contextmanager
    def _refusals_in_words(self) -> Iterator[None]:
        try:
            yield
        except IllegalMove as error:
            raise IllegalMove(refusal_text(error, self._game.rules)) from None


def rules_named(key: str) -> RuleSet:
    if key not in RULE_SETS:
        raise BadInput(
            _(
                "There is no rule set “{name}”: choose from {choices}.",
                name=key,
                choices=", ".join(RULE_SETS),
            )
        )
    return RULE_SETS[key]


def number_in(allowed: range, value: object, name: str) -> int:
    if type(value) is not int or value not in allowed:
        raise BadInput(
            _(
                "{name} takes a whole number from {least} to {most}, not “{value}”.",
                name=name,
                least=allowed[0],
                most=allowed[-1],
                value=value,
            )
        )
    return value


def checked_card(rules: RuleSet, filled: Mapping[str, int], yahtzees: int | None) -> Card:
    """A card that has an open box, and only points that its boxes can hold."""
    for key, points in filled.items():
        _check_entry(rules, key, points)
    card = Card(rules, {Box(key): points for key, points in filled.items()})
    if not card.open_boxes:
        raise BadInput(_("The card is full: leave at least one box open."))
    made = card.proven_yahtzees if yahtzees is None else number_in(YAHTZEES, yahtzees, "yahtzees")
    return Card(rules, card.filled, made)


def by_key(points: Mapping[Box, int]) -> dict[str, int]:
    return {box.value: number for box, number in points.items()}


def score_document(card: Card, dice: Dice) -> Document:
    return {"boxes": by_key(card.legal_points(dice)), "yahtzee_bonus": card.bonus_for(dice)}


def choice_document(position: Position, choice: engine.Choice) -> Document:
    if isinstance(choice, Keep):
        return {"keep": list(choice.faces)}
    return {"box": choice.value, "points": position.card.points_in(choice, position.dice)}


def advice_document(position: Position, moves: Iterable["Advice"]) -> Document:
    return {
        "moves": [
            {**choice_document(position, move.choice), "to_come": move.to_come, "loss": move.loss}
            for move in moves
        ]
    }


def _advise(position: Position) -> Document:
    from yahtzee_tui.coach import advice  # NumPy waits until the coach is asked

    return advice_document(position, advice.advise(_table(position.card.rules), position))


@cache
def _table(rules: RuleSet) -> "Table":
    from yahtzee_tui.coach.cache import load_table

    return load_table(rules)


def _dice(faces: Iterable[int]) -> Dice:
    try:
        return checked(faces)
    except IllegalMove as error:
        raise BadInput(refusal_text(error, DEFAULT_RULES)) from None


def _check_entry(rules: RuleSet, key: str, points: int) -> None:
    if key not in rules.boxes:
        raise BadInput(_no_such_box_text(rules, key))
    possible = rules.possible_points(Box(key))
    if type(points) is not int or points not in possible:
        raise BadInput(
            _(
                "{box} cannot hold {points}: it holds {choices}.",
                box=box_label(rules, Box(key)),
                points=points,
                choices=", ".join(map(str, possible)),
            )
        )


def _no_such_box_text(rules: RuleSet, name: str) -> str:
    return _(
        "The rule set {rules} has no box “{name}”: choose from {choices}.",
        rules=rules.key,
        name=name,
        choices=", ".join(rules.boxes),
    )
