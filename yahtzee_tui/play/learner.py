"""One player's recent games under one rule set, and what there is to learn from them."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from yahtzee_tui.engine import Position, RuleSet
from yahtzee_tui.engine.record import Record, now
from yahtzee_tui.play import drills
from yahtzee_tui.play.leaks import Leak, leaks_in
from yahtzee_tui.storage import analyses
from yahtzee_tui.storage.analyses import Analysis, Averages, PlayedSeat, Slip
from yahtzee_tui.storage.drills import read_drills, write_drill
from yahtzee_tui.storage.errors import DamagedGame, NoSuchGame, Unavailable
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.positions import bare, position_text

if TYPE_CHECKING:
    from yahtzee_tui.coach.review import PlayerReview
    from yahtzee_tui.coach.solution import Solution

RECENT_GAMES = 30
BEST_PLAY_GAMES = 10_000


class Learner:
    """It reads what is stored at once, which may raise Unavailable, and analyses on request.

    The database stays on the loop's thread. The coach works on another in short steps, so that
    cancelling is quick. It is imported late, as what is stored can be shown without NumPy.
    """

    def __init__(self, store: GameStore, name: str, rules: RuleSet) -> None:
        self.name, self.rules = name, rules
        self._store = store
        read = store.database.read
        self.cards = read(lambda db: analyses.recent_cards(db, name, rules, RECENT_GAMES))
        self.games = read(lambda db: analyses.recent_seats(db, name, rules, RECENT_GAMES))
        self.best_play = read(lambda db: analyses.read_best_play(db, rules))
        self.progress = read(lambda db: read_drills(db, name, rules))

    @property
    def analysed(self) -> bool:
        return all(game.analysis for game in self.games)

    @property
    def leaks(self) -> list[Leak]:
        return leaks_in([game.analysis.slips for game in self.games if game.analysis])

    @property
    def strengths(self) -> list[float]:
        """Of the games played without tips, oldest first."""
        return [game.analysis.strength for game in self.games if game.analysis and game.rated]

    async def analyse(self, solution: "Solution", report: Callable[[float], None]) -> None:
        """Go through the games that have no analysis. One that cannot be read is dropped."""
        waiting = [game for game in self.games if not game.analysis]
        for done, game in enumerate(waiting):
            report(done / len(waiting))
            if analysis := await self._analysis(solution, game):
                self.games[self.games.index(game)] = replace(game, analysis=analysis)
            else:
                self.games.remove(game)

    async def find_best_play(self, solution: "Solution", report: Callable[[float], None]) -> None:
        from yahtzee_tui.coach.forecast import play_rounds

        rounds = play_rounds(solution, BEST_PLAY_GAMES)
        for done in range(len(self.rules.boxes)):
            report(done / len(self.rules.boxes))
            cards = await asyncio.to_thread(next, rounds)
        self.best_play = averages = Averages.of(cards)
        with suppress(Unavailable):  # it can be worked out again
            self._store.database.write(
                lambda db: analyses.write_best_play(db, self.rules, averages)
            )

    async def next_drills(
        self, solution: "Solution", leak: Leak | None = None
    ) -> list[drills.Puzzle]:
        """On one kind of mistake, or else on all."""
        from yahtzee_tui.coach.puzzles import instructive_positions

        finds = instructive_positions(solution, len(self.progress), leak.kind if leak else None)
        if leak:
            return await asyncio.to_thread(drills.set_on, leak, finds)
        return await asyncio.to_thread(drills.next_set, self.leaks, self.progress, finds, now())

    def answered(self, position: Position, right: bool) -> None:
        """Raises Unavailable if the progress cannot be stored."""
        text = position_text(position)
        drill = drills.after_answer(self.progress.pop(text, None), position, right, now())
        self.progress[text] = drill
        self._store.database.write(lambda db: write_drill(db, self.name, drill))

    async def _analysis(self, solution: "Solution", waiting: PlayedSeat) -> Analysis | None:
        from yahtzee_tui.coach.race import fair_review

        with suppress(DamagedGame, NoSuchGame):
            record = self._store.load(waiting.game_id).record
            if record.game.finished:  # or else another window has undone its last turn
                reviews = await asyncio.to_thread(fair_review, solution, record.game)
                return keep_reviews(self._store, record, reviews).get(waiting.seat)
        return None


def keep_reviews(
    store: GameStore, record: Record, reviews: Sequence["PlayerReview"]
) -> dict[int, Analysis]:
    """The analyses of the people who filled their own cards, by seat. They are stored too."""
    by_seat = {}
    for seat, review in enumerate(reviews):
        if review.strength is not None and not record.game.players[seat].bot:
            slips = (
                Slip(bare(one.position), one.made, one.best, one.cost) for one in review.errors
            )
            by_seat[seat] = Analysis(review.strength, tuple(slips))
    with suppress(Unavailable):  # they can be worked out again
        store.database.write(lambda db: analyses.write_analyses(db, record, by_seat))
    return by_seat
