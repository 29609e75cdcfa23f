"""A finished game, taken apart: total = head start + par + luck - mistakes - unplayed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.holds import TIE
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Choice, Entry, Game, Keep, Position, Roll
from yahtzee_tui.engine.dice import faces_at


class Severity(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @staticmethod
    def of(cost: float) -> "Severity | None":
        cost += TIE  # an exact 2 may have been computed as 1.99999
        return next((severity for severity, least in _LEAST_COST.items() if cost >= least), None)


_LEAST_COST = {Severity.BLUNDER: 5.0, Severity.MISTAKE: 2.0, Severity.INACCURACY: 0.5}
_LEAST_WIN_COST = 0.005  # less is within the error of the chances


class Terms(NamedTuple):
    """Whole, signed points that add up to a seat's total."""

    head_start: int
    par: int
    luck: int
    mistakes: int
    """Only the player's own."""
    stand_in: int
    unplayed: int


@dataclass(frozen=True)
class Decision:
    """The answer to a roll, the points that it gave up, and the expected final score afterwards.

    `best` is the move with the most points: `made`, whenever no move had more.
    """

    round: int
    position: Position
    made: Choice
    best: Choice
    cost: float
    expected: float
    luck: float = 0.0
    """How the roll changed the expected final score."""
    turn: int = 0
    """How many turns the game had seen before."""
    stand_in: bool = False
    """A computer player made it for a player who was gone."""
    judged: bool = True
    """Not once a last round is called: its cost then rests on turns that will never be played."""

    # The rest is known only once `coach.race` has looked at the rivals.
    win: float | None = None
    win_cost: float | None = None
    best_to_win: Choice | None = None
    for_the_win: bool = False
    """It gave up points, and had a better chance of winning than any move that did not."""

    @property
    def severity(self) -> Severity | None:
        """By the points alone."""
        return Severity.of(self.cost)

    @property
    def better_to_win(self) -> Choice | None:
        """A move with a clearly better chance of winning."""
        clearly = self.judged and (self.win_cost or 0) >= _LEAST_WIN_COST
        return self.best_to_win if clearly else None

    @property
    def is_error(self) -> bool:
        return self.judged and bool(self.severity) and not (self.stand_in or self.for_the_win)


@dataclass(frozen=True)
class PlayerReview:
    """One seat's game."""

    total: int
    par: float
    decisions: tuple[Decision, ...]
    unplayed: float = 0.0
    """The points that an unfinished card could still expect."""
    own_work: bool = True
    """The card is full, and no stand-in had a part in it."""
    head_start: int = 0

    @property
    def luck(self) -> float:
        return sum(made.luck for made in self.decisions)

    @property
    def mistakes(self) -> float:
        return sum(made.cost for made in self.decisions)

    @property
    def invested(self) -> float:
        """The part of the player's own mistakes that bought a better chance of winning."""
        own = (made for made in self.decisions if made.judged and not made.stand_in)
        return sum(made.cost for made in own if made.for_the_win)

    @property
    def strength(self) -> float | None:
        """Par less the mistakes that bought nothing. Only a player's own, full card has one."""
        return self.par - self.mistakes + self.invested if self.own_work else None

    @property
    def luckiest(self) -> Decision | None:
        return max(self.decisions, key=lambda made: made.luck, default=None)

    @property
    def errors(self) -> tuple[Decision, ...]:
        """Costliest first."""
        errors = (decision for decision in self.decisions if decision.is_error)
        return tuple(sorted(errors, key=lambda decision: -decision.cost))

    @property
    def terms(self) -> Terms:
        """Luck takes up the rounding. What was not judged goes with the unplayed turns."""
        judged = [made for made in self.decisions if made.judged]
        own = sum(made.cost for made in judged if not made.stand_in)
        stand_in = sum(made.cost for made in judged if made.stand_in)
        unplayed = self.unplayed + self.mistakes - own - stand_in
        par, lost = round(self.par), [-round(points) for points in (own, stand_in, unplayed)]
        return Terms(self.head_start, par, self.total - self.head_start - par - sum(lost), *lost)

    @property
    def rounded_strength(self) -> int | None:
        """From the rounded figures, so that it agrees with those shown beside it."""
        terms = self.terms
        return terms.par + terms.mistakes + round(self.invested) if self.own_work else None


def review(solution: Solution, game: Game) -> tuple[PlayerReview, ...]:
    """Each seat's review, by points alone, of a finished game whose dice the program rolled.

    A roll that nobody answered is left out.
    """
    if not game.finished or game.setup.real_dice:
        raise ValueError("a review needs a finished game, with every roll on record")
    by_seat: list[list[Decision]] = [[] for _ in game.seats]
    replay = Game.start(game.setup)
    for move in game.moves:
        if replay.dice and isinstance(move, Roll | Entry):
            by_seat[replay.seat].append(_decision(solution, replay, move, by_seat[replay.seat]))
        replay = replay.apply(move)
    reviews = []
    for seat, made in zip(game.seats, by_seat, strict=True):
        card, par = seat.card, solution.expected
        expected = made[-1].expected if made else card.head_start + par
        unplayed = expected - card.total if card.open_boxes else 0.0
        reviews.append(
            PlayerReview(card.total, par, tuple(made), unplayed, seat.own_work, card.head_start)
        )
    return tuple(reviews)


def _decision(
    solution: Solution, game: Game, move: Roll | Entry, earlier: list[Decision]
) -> Decision:
    choice = move.box if isinstance(move, Entry) else Keep(faces_at(move.faces, move.kept))
    banked, moves = game.card.total, advise(solution, game.position)
    before = earlier[-1].expected if game.rolls_made > 1 else banked + solution.to_come(game.card)
    made = next(each for each in moves if each.choice == choice)
    return Decision(
        round=game.round,
        position=game.position,
        made=choice,
        best=moves[0].choice if made.loss else choice,
        cost=made.loss,
        expected=banked + made.to_come,
        luck=banked + moves[0].to_come - before,
        turn=len(game.turns),
        stand_in=game.seats[game.seat].stand_in is not None,
        judged=not game.shortened,
    )
