"""A finished game as a race: everyone's chance of winning, and what each decision did to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from yahtzee_tui.coach.review import Decision, PlayerReview, review
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.winning import advise_to_win, chances
from yahtzee_tui.engine import Entry, Game

_LEAST_SWING = 0.05
_MOST_TURNING_POINTS = 5

SeatChances = tuple[float | None, ...]
"""By seat; None for one that has not joined yet, or has left.

The coach plays to a full card, so after a call of the last round all are None until the end.
"""


@dataclass(frozen=True)
class TurningPoint:
    """A turn that changed its player's chance by much. `turn` is its place in `Game.turns`."""

    turn: int
    seat: int
    round: int
    before: float
    after: float
    decision: Decision | None
    """The costliest one, if decisions explain most of a fall. Otherwise it was luck."""

    @property
    def swing(self) -> float:
        return abs(self.after - self.before)


@dataclass(frozen=True)
class Race:
    reviews: tuple[PlayerReview, ...]
    chances: tuple[SeatChances, ...]
    """At the start, and after each turn."""
    turning_points: tuple[TurningPoint, ...] = ()
    """The largest first."""


def fair_review(solution: Solution, game: Game) -> tuple[PlayerReview, ...]:
    """`review`, with true errors and strengths: each decision that cost points is checked."""
    reviews = review(solution, game)
    for turn in sorted({made.turn for seat in reviews for made in seat.decisions if made.cost}):
        reviews = _with_chances(solution, reviews, turn)
    return reviews


def follow_race(solution: Solution, game: Game) -> Iterator[Race]:
    """The race at the start, and again after each turn. The last one is whole."""
    seats = len(game.seats)
    start = _seat_chances(solution, Game.start(game.setup), seats)
    race = Race(review(solution, game), (start,))
    for turn, (before, after) in enumerate(_entries(game)):
        yield race
        reviews = _with_chances(solution, race.reviews, turn)
        now = _seat_chances(solution, after, seats)
        # Not the row before: a player may have joined or left since then.
        was = _seat_chances(solution, before, seats)
        points = list(race.turning_points)
        if not before.shortened:
            points.append(_turning_point(before, was, now, reviews[before.seat]))
        race = Race(reviews, (*race.chances, now), _largest(points))
    # The game may have ended in the middle of a turn, or with its last player leaving.
    race = replace(race, reviews=_with_chances(solution, race.reviews, len(game.turns)))
    if game.turns and not game.ended_early:
        race = replace(race, chances=(*race.chances[:-1], _seat_chances(solution, game, seats)))
    yield race


def whole_race(solution: Solution, game: Game) -> Race:
    *_, race = follow_race(solution, game)
    return race


def _entries(game: Game) -> Iterator[tuple[Game, Game]]:
    """The game just before each entry, and just after it."""
    before = Game.start(game.setup)
    for move in game.moves:
        after = before.apply(move)
        if isinstance(move, Entry):
            yield before, after
        before = after


def _seat_chances(solution: Solution, game: Game, seats: int) -> SeatChances:
    if game.shortened and not game.finished:
        return (None,) * seats
    cards = [game.cards[seat] for seat in game.contenders]
    if game.shortened:
        best = max(card.total for card in cards)
        shares = tuple((card.total == best) / len(game.winners) for card in cards)
    else:
        shares = chances(solution, cards)
    by_seat = dict(zip(game.contenders, shares, strict=True))
    return tuple(map(by_seat.get, range(seats)))


def _with_chances(
    solution: Solution, reviews: Sequence[PlayerReview], turn: int
) -> tuple[PlayerReview, ...]:
    """`reviews`, with the chances filled in for the decisions of one turn."""

    def filled(decision: Decision) -> Decision:
        is_due = decision.turn == turn and decision.judged
        return _with_chance(solution, decision) if is_due else decision

    return tuple(replace(seat, decisions=tuple(map(filled, seat.decisions))) for seat in reviews)


def _with_chance(solution: Solution, decision: Decision) -> Decision:
    moves = advise_to_win(solution, decision.position)
    wins = {move.choice: move.win for move in moves if move.win is not None}
    if not wins:
        return decision
    win, best = wins[decision.made], moves[0].choice
    return replace(
        decision,
        win=win,
        win_cost=wins[best] - win,
        best_to_win=best if wins[best] > win else decision.made,
        for_the_win=all(win > wins[move.choice] for move in moves if not move.loss),
    )


def _turning_point(
    game: Game, was: SeatChances, now: SeatChances, seat: PlayerReview
) -> TurningPoint:
    """Of the turn that `game` is about to end."""
    before, after = was[game.seat] or 0.0, now[game.seat] or 0.0
    decisions = [decision for decision in seat.decisions if decision.round == game.round]
    costs = [decision.win_cost or 0.0 for decision in decisions]
    decided = 0 < before - after <= 2 * sum(costs)
    costliest = decisions[costs.index(max(costs))] if decided else None
    return TurningPoint(len(game.turns), game.seat, game.round, before, after, costliest)


def _largest(points: Sequence[TurningPoint]) -> tuple[TurningPoint, ...]:
    large = (point for point in points if point.swing >= _LEAST_SWING)
    return tuple(sorted(large, key=lambda point: -point.swing)[:_MOST_TURNING_POINTS])
