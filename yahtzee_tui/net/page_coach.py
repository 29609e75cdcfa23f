"""The coach's answers to pages. Each is worked out once for a table, beside its game."""

import asyncio
import dataclasses
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar, cast
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.thumb_worth import measure
from yahtzee_tui.engine import Game, Refusal, RuleSet
from yahtzee_tui.net.tables import SharedTable
from yahtzee_tui.play import actions, effects
from yahtzee_tui.play.permissions import check
from yahtzee_tui.play.table import Table
from yahtzee_tui.views import board, results, tips
from yahtzee_tui.views.lessons import Lessons, lessons
from yahtzee_tui.views.names import as_named_at
from yahtzee_tui.views.offers import Viewpoint
from yahtzee_tui.views.review import Findings, Review, SeatReview, follow_game, review_view

T = TypeVar("T")

_COSTLIEST = 3


class _Memo:
    """The latest answer of one kind, for all who ask."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._known: tuple[object, object] | None = None

    async def get(self, basis: object, work: Callable[[], Awaitable[T]]) -> T:
        async with self._lock:
            if self._known is None or self._known[0] != basis:
                self._known = basis, await work()
            return cast(T, self._known[1])


_memos: WeakKeyDictionary[SharedTable | Solution, dict[str, _Memo]] = WeakKeyDictionary()


async def winning_chances(shared: SharedTable, table: Table) -> dict[int, int]:
    """Percent by seat."""
    if not (table.game and (cards := board.cards_to_weigh(table.game))):
        return {}
    weigh = partial(tips.winning_percentages, cards=cards)
    work = partial(shared.think, table.game.rules, weigh, can_wait=True)
    return await _memo(shared, "chances").get(cards, work)


async def rules_of_thumb(shared: SharedTable, rules: RuleSet) -> Lessons:
    solution = await shared.think(rules, lambda solution: solution)
    return lessons(await _memo(solution, "worths").get(None, partial(shared.think, rules, measure)))


async def tip(shared: SharedTable, viewpoint: Viewpoint, roll: int) -> tips.Tip:
    check(*viewpoint, actions.SeeTip())
    record = viewpoint.table.record
    assert record
    rules, position = record.game.rules, effects.with_dice(record).position
    if record.game.seat not in record.assisted or not 1 <= roll <= rules.rolls:
        raise Refusal("Ask for a tip first.")
    if record.game.typing:
        position = dataclasses.replace(position, rolls_left=rules.rolls - roll)
    work = partial(shared.think, rules, partial(tips.study_position, position=position))
    study = await _memo(shared, "tip").get(position, work)
    return await shared.in_turn(partial(tips.tip, study, record.draft.held))


async def review(shared: SharedTable, viewpoint: Viewpoint, uid: str) -> Review:
    table, record = viewpoint.table, await shared.game(viewpoint.device, uid)
    if not (record.final and record.game.finished and results.results(viewpoint, record).review):
        raise Refusal("This game has no review just now.")
    game = as_named_at(table, record.game)
    findings = await _memo(shared, "review").get(uid, partial(_findings, shared, game))
    own = [seat for seat, each in enumerate(board.contestants(viewpoint, game)) if each.mine]
    you = own[0] if len(own) == 1 else None
    view = await shared.in_turn(partial(review_view, replace(findings, game=game), you))
    return replace(view, seats=tuple(map(_costliest, view.seats)), table=())


def _memo(owner: SharedTable | Solution, kind: str) -> _Memo:
    return _memos.setdefault(owner, {}).setdefault(kind, _Memo())


async def _findings(shared: SharedTable, game: Game) -> Findings:
    """A turn at a time, so that the table pays as it goes, and other tables get theirs between."""
    stages = await shared.think(game.rules, partial(follow_game, game=game))
    findings = await shared.in_turn(lambda: next(stages))
    while later := await shared.in_turn(lambda: next(stages, None)):
        findings = later
    return findings


def _costliest(seat: SeatReview) -> SeatReview:
    steps = tuple(seat.steps[number] for number in seat.mistakes[:_COSTLIEST])
    return replace(seat, steps=steps, mistakes=(), expected=(), luckiest=None)
