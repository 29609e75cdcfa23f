"""The engine and the coach in plain strings, numbers and dicts.

`score`, `advise` and `Game` are supported for good, so they show no internal type. The commands
share the checks and the documents below them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Any

from yahtzee_tui import engine
from yahtzee_tui.engine import (
    DEFAULT_RULES,
    BadInput,
    Card,
    Choice,
    Keep,
    Phrase,
    Position,
    RuleSet,
)
from yahtzee_tui.engine import IllegalMove as IllegalMove
from yahtzee_tui.engine.dice import checked, fresh_seed, positions_of
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.rule_description import BONUS_KEY, YAHTZEES_KEY
from yahtzee_tui.i18n import N_
from yahtzee_tui.storage.rule_files import find_rules

if TYPE_CHECKING:
    from yahtzee_tui.coach.advice import Advice
    from yahtzee_tui.coach.solution import Solution

Document = dict[str, Any]

YAHTZEES = range(16)
TARGETS = range(100_001)
BONUS_LABEL = Phrase("Yahtzee bonus")

_NO_SUCH_BOX = N_("The rule set {rules} has no box “{name}”: choose from {choices}.")


def score(
    dice: Iterable[int],
    *,
    rules: str | PathLike[str] = DEFAULT_RULES.key,
    card: Mapping[str, int] | None = None,
    yahtzees: int | None = None,
    rolls_left: int = 0,
) -> Document:
    """The points of `dice` in each legal box, and the Yahtzee bonus that they earn.

    `card` holds the filled boxes, and may hold `yahtzee-bonus` and `yahtzees`. The latter counts
    those made so far: by default, as many as the card proves. `rolls_left` matters where a box
    pays more on the first roll. Raises ValueError for an impossible position.
    """
    return score_document(checked_position(find_rules(rules), dice, rolls_left, card, yahtzees))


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
    position = checked_position(find_rules(rules), dice, rolls_left, card, yahtzees, rivals or ())
    if target is None:
        return _advise(position)
    if position.rivals:
        raise BadInput(
            "{flag} does not go with {others}: leave one out.", flag="target", others="rivals"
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
        names = list(players)
        if isinstance(players, str) or not all(isinstance(name, str) for name in names):
            raise TypeError("players must be a list of names")
        number = fresh_seed() if seed is None else _as_int(seed)
        if number is None:
            raise TypeError("seed must be an integer")
        seats = tuple(map(engine.Player, names))
        self._game = engine.Game.start(engine.Setup(find_rules(rules), seats, number))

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
        return _options(self._game.position) if self.dice else {}

    @property
    def totals(self) -> dict[str, int]:
        """Each player's points so far, bonuses included, in seat order."""
        return {seat.player.name: seat.card.total for seat in self._game.seats}

    @property
    def finished(self) -> bool:
        return self._game.finished

    def roll(self, keep: Iterable[int] = ()) -> tuple[int, ...]:
        """Roll all dice but those that show the faces in `keep`, and return the five faces."""
        self._game = self._game.roll(positions_of(self.dice, keep))
        return self.dice

    def enter(self, box: str) -> int:
        """End the turn with the dice in `box`, and return that box's points."""
        rules = self._game.rules
        if box not in rules.boxes:
            raise IllegalMove(_NO_SUCH_BOX, rules=rules.key, name=box, choices=rules.boxes)
        self._game = self._game.enter(box)
        return self._game.turns[-1].points

    def advise(self) -> Document:
        """What the function `advise` says of the dice on the table, for points alone."""
        return _advise(replace(self._game.position, rivals=()))


def _advise(position: Position, target: int | None = None) -> Document:
    from yahtzee_tui.coach.winning import advise_to_win  # NumPy waits until the coach is asked

    moves = advise_to_win(_solution(position.card.rules), position, target)
    return advice_document(position, moves)


@lru_cache(maxsize=8)
def _solution(rules: RuleSet) -> "Solution":
    from yahtzee_tui.coach.cache import load_solution

    return load_solution(rules)


# What the functions return, and the commands print as JSON


def score_document(position: Position) -> Document:
    return {"boxes": _options(position), "yahtzee_bonus": position.card.bonus_for(position.dice)}


def advice_document(position: Position, moves: Iterable["Advice"]) -> Document:
    return {"moves": [_move_document(position, move) for move in moves]}


def choice_document(position: Position, choice: Choice) -> Document:
    if isinstance(choice, Keep):
        return {"keep": list(choice.faces)}
    return {"box": choice, "points": _options(position)[choice]}


def _move_document(position: Position, move: "Advice") -> Document:
    points = {**choice_document(position, move.choice), "to_come": move.to_come, "loss": move.loss}
    return points if move.win is None else {**points, "win": move.win}


def _options(position: Position) -> dict[str, int]:
    return dict(position.legal_points)


# From a caller's values to the engine's


def checked_position(
    rules: RuleSet,
    dice: Iterable[int],
    rolls_left: int,
    card: Mapping[str, int] | None,
    yahtzees: int | None,
    rivals: Iterable[Mapping[str, int]] = (),
) -> Position:
    entries = dict(card or {})
    if yahtzees is not None and entries.setdefault(YAHTZEES_KEY, yahtzees) != yahtzees:
        raise BadInput("The card has another number of Yahtzees: give it once.")
    own = _checked_card(rules, entries)
    if not own.open_boxes:
        raise BadInput("The card is full: leave at least one box open.")
    return Position(
        own,
        checked(_as_int(face) or 0 for face in dice),
        number_in(range(rules.rolls), rolls_left, "rolls_left"),
        _checked_rivals(rules, list(rivals)),
    )


def number_in(allowed: range, value: object, name: str) -> int:
    number = _as_int(value)
    if number is None or number not in allowed:
        raise BadInput(
            "{name} takes a whole number from {least} to {most}, not “{value}”.",
            name=name,
            least=allowed[0],
            most=allowed[-1],
            value=value,
        )
    return number


def _as_int(value: object) -> int | None:
    """An integer of any kind, such as NumPy's, as a plain one. None for all else, True too."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None


def _checked_rivals(rules: RuleSet, rivals: list[Mapping[str, int]]) -> tuple[Card, ...]:
    if not all(isinstance(entries, Mapping) for entries in rivals):
        raise TypeError("rivals must be a list of cards")
    if len(rivals) >= MAX_PLAYERS:
        raise BadInput("There are too many rivals: give at most {most}.", most=MAX_PLAYERS - 1)
    cards = []
    for number, entries in enumerate(rivals, start=1):
        try:
            cards.append(_checked_card(rules, entries))
        except BadInput as fault:
            raise BadInput("Rival {number}: {fault}", number=number, fault=fault) from None
    return tuple(cards)


def _checked_card(rules: RuleSet, entries: Mapping[str, int]) -> Card:
    filled, yahtzees, bonus = {}, None, None
    for key, value in entries.items():
        if key in rules.boxes:
            filled[key] = _one_of(rules.possible_points(key), value, rules.label(key))
        elif key == YAHTZEES_KEY:
            yahtzees = number_in(YAHTZEES, value, key)
        elif key == BONUS_KEY:
            bonus = _one_of(_possible_bonuses(rules), value, BONUS_LABEL)
        else:
            raise BadInput(_NO_SUCH_BOX, rules=rules.key, name=key, choices=rules.boxes)
    card = Card(rules, filled, yahtzee_bonus=bonus or 0)
    if yahtzees is None:
        paid = card.yahtzee_history.bonuses_paid
        yahtzees = max(card.proven_yahtzees, paid + 1 if paid else 0)
    card = replace(card, yahtzees=yahtzees)
    return replace(card, yahtzee_bonus=_implied_bonus(card)) if bonus is None else card


def _possible_bonuses(rules: RuleSet) -> list[int]:
    most = rules.yahtzee_bonus_limit or len(rules.boxes) - 1
    return sorted({paid * rules.yahtzee_bonus for paid in range(most + 1)})


def _implied_bonus(card: Card) -> int:
    """Where a limit goes by the bonuses paid, each Yahtzee but the box's own counts as paid."""
    rules, limit = card.rules, card.rules.yahtzee_bonus_limit
    if limit and rules.yahtzee_bonus_needs_box and card.yahtzee_history.box_scored:
        return min(max(card.yahtzees - 1, 0), limit) * rules.yahtzee_bonus
    return 0


def _one_of(possible: list[int], points: int, label: Phrase | str) -> int:
    if _as_int(points) not in possible:
        raise BadInput(
            "{box} cannot hold {points}: it holds {choices}.",
            box=label,
            points=points,
            choices=possible,
        )
    return int(points)
