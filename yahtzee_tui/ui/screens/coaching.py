"""The board's tips and winning chances, worked out in a thread so that no key waits for them."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from yahtzee_tui.engine import Card, Position
from yahtzee_tui.engine.record import BLANK
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.play import actions, effects
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.ui.screens.table_page import GamePage
from yahtzee_tui.views.board import cards_to_weigh

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution
    from yahtzee_tui.views.tips import Study, Tip

AFTER_THE_FRAME = 0.02  # seconds: what can wait must not slow the painting of a move

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class _Latest(Generic[Question, Answer]):
    """Answers one question at a time, and skips those that are out of date before their turn."""

    def __init__(self, page: GamePage, work: Callable[["Solution", Question], Answer]) -> None:
        self._page, self._work = page, work
        self._working = False
        self.wanted: Question | None = None
        self.answered: Question | None = None
        self.answer: Answer | None = None

    def ask(self, question: Question | None) -> None:
        self.wanted = question
        if question is not None and self.pending and not self._working:
            self._working = True
            self._page.when_done(self._work_out(question), partial(self._take, question))

    @property
    def pending(self) -> bool:
        return self.wanted is not None and self.wanted != self.answered

    async def _work_out(self, question: Question) -> Answer:
        await asyncio.sleep(AFTER_THE_FRAME)
        solution = await self._page.app.solutions.get(self._page.rules)
        return await asyncio.to_thread(self._work, solution, question)

    def _take(self, question: Question, answer: Answer) -> None:
        self.answered, self.answer, self._working = question, answer, False
        self._page.redraw()


class _TipWanted(NamedTuple):
    position: Position
    record_total: int | None
    held: frozenset[int]
    language: str


class Coaching:
    def __init__(self, page: GamePage) -> None:
        self._page = page
        self._asked: dict[object, int] = {}
        self._records: dict[str, int | None] = {}
        self._studies: dict[object, Study] = {}
        self._tips = _Latest(page, self._word_tip)
        self._chances = _Latest(page, _chances)
        self._told: object = None

    def ask(self, rolls_left: int) -> None:
        """A tip for as long as these dice lie. With real dice only the player knows the roll."""
        self._asked, self._told = {self._moment(): rolls_left}, None

    def follow(self) -> None:
        """Start on what the game now calls for. Whoever is about to see a tip is assisted first."""
        page = self._page
        cards = cards_to_weigh(page.game) if page.app.settings.chances else None
        self._chances.ask(cards or None)
        self._tips.ask(self._wanted_tip())
        if self._ready_tip and not self.tip and self._told != self._moment():
            self._told = self._moment()
            page.send(actions.SeeTip())

    @property
    def tip(self) -> "Tip | None":
        return self._ready_tip if self._page.game.seat in self._page.record.assisted else None

    @property
    def tip_pending(self) -> bool:
        return self._tips.pending

    @property
    def guessed_roll(self) -> bool:
        """Whether the tip is for real dice, of which nobody has said which roll they are."""
        game = self._page.game
        unsaid = game.typing and game.rules.rolls > 1 and self.tip is not None
        return unsaid and self._moment() not in self._asked

    @property
    def chances(self) -> dict[int, int]:
        """Percentages by seat. Those of the turn before stand until the new ones are in."""
        known = self._chances.answer or {}
        return known if set(known) == set(self._chances.wanted or ()) else {}

    def record_total(self) -> int | None:
        """The best total of a person who plays alone."""
        game = self._page.game
        if len(game.players) > 1 or game.player.bot:
            return None
        name = game.player.name
        if name not in self._records:
            self._records[name] = None
            with suppress(Unavailable):
                self._records[name] = self._page.app.statistics.best_total(name, game.rules)
        return self._records[name]

    @property
    def _ready_tip(self) -> "Tip | None":
        """After a change of holds, the last one stands until it is worded anew."""
        wanted, answered = self._tips.wanted, self._tips.answered
        return self._tips.answer if wanted and answered and wanted[:2] == answered[:2] else None

    def _wanted_tip(self) -> _TipWanted | None:
        page, settings = self._page, self._page.app.settings
        if not (self._asked or settings.coach) or BLANK in effects.faces(page.record):
            return None
        if not page.controller.may(actions.SeeTip()):
            return None
        position = effects.with_dice(page.record).position
        if (rolls_left := self._asked.get(self._moment())) is not None:
            position = replace(position, rolls_left=rolls_left)
        elif not settings.coach:
            return None
        record_total = self.record_total() if settings.aim_at_record else None
        return _TipWanted(position, record_total, page.record.draft.held, current_language())

    def _moment(self) -> object:
        game = self._page.game
        return len(game.turns), game.seat, game.rolls_made, effects.faces(self._page.record)

    def _word_tip(self, solution: "Solution", wanted: _TipWanted) -> "Tip":
        from yahtzee_tui.views import tips  # NumPy is not for the first frame

        if (key := wanted[:2]) not in self._studies:
            self._studies = {key: tips.study_position(solution, *key)}
        return tips.tip(self._studies[key], wanted.held)


def _chances(solution: "Solution", cards: Mapping[int, Card]) -> dict[int, int]:
    from yahtzee_tui.views import tips  # NumPy is not for the first frame

    return tips.winning_percentages(solution, cards)
