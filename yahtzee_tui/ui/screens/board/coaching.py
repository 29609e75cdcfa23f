"""Tips and winning chances, worked out in a thread so that no key waits for them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from yahtzee_tui.engine import Card, Position
from yahtzee_tui.engine.record import BLANK
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.intents import SeeTip
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.ui.screens.turn import TurnScreen

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution
    from yahtzee_tui.ui.screens.board.tip import BoardTip

_AFTER_THE_FRAME = 0.02  # seconds: a thread would slow the painting of the move that called for it

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class _Latest(Generic[Question, Answer]):
    """Answers one question at a time, and skips those that are out of date before their turn."""

    def __init__(self, screen: TurnScreen, work: Callable[["Solution", Question], Answer]) -> None:
        self._screen, self._work = screen, work
        self._working = False
        self.wanted: Question | None = None
        self.answered: Question | None = None
        self.answer: Answer | None = None

    def ask(self, question: Question | None) -> None:
        self.wanted = question
        if self.pending and not self._working:
            self._working = True
            self._screen.call_after_refresh(self._screen.run_worker, self._catch_up)

    @property
    def pending(self) -> bool:
        return self.wanted is not None and self.wanted != self.answered

    async def _catch_up(self) -> None:
        await asyncio.sleep(_AFTER_THE_FRAME)
        solution = await self._screen.app.solutions.get(self._screen.rules)
        while self.pending and (question := self.wanted) is not None:
            self.answer = await asyncio.to_thread(self._work, solution, question)
            self.answered = question
            self._screen.redraw()
        self._working = False


class _TipWanted(NamedTuple):
    position: Position
    record_total: int | None


class Coaching:
    def __init__(self, screen: TurnScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self._asked: dict[tuple[int, Position], int] = {}
        self._records: dict[str, int | None] = {}
        self._tips = _Latest(screen, _tip)
        self._chances = _Latest(screen, _chances)
        self._stakes: tuple[object, str | None] = (None, None)

    def ask(self, rolls_left: int) -> None:
        """A tip for as long as these dice lie. With real dice only the player knows the roll."""
        self._asked = {self._moment(): rolls_left}

    def follow(self) -> None:
        """Start on what the game now calls for. Whoever is about to see a tip is assisted."""
        view = self._controller.view
        contenders = tuple((seat, view.game.cards[seat]) for seat in view.game.contenders)
        shown = len(contenders) > 1 and self._screen.app.settings.chances
        self._chances.ask(contenders if shown else None)
        self._tips.ask(self._wanted_tip())
        if self.tip and view.game.seat not in view.record.assisted:
            self._controller.send(SeeTip())

    @property
    def tip(self) -> "BoardTip | None":
        return self._tips.answer if self._tips.wanted and not self._tips.pending else None

    @property
    def tip_pending(self) -> bool:
        return self._tips.pending

    @property
    def guessed_roll(self) -> bool:
        """Whether the tip is for real dice, of which nobody has said which roll they are."""
        typing = self._controller.view.game.typing
        return self.tip is not None and typing and self._moment() not in self._asked

    @property
    def chances(self) -> dict[int, int]:
        """Percentages by seat. Those of the turn before stand until the new ones are in."""
        seats = {seat for seat, _card in self._chances.wanted or ()}
        known = self._chances.answer or {}
        return known if set(known) == seats else {}

    @property
    def stakes(self) -> str | None:
        """What the last round asks of the player on turn. It is worked out after the frame."""
        if self._stakes[0] != self._turn():
            self._stakes = (self._turn(), None)
            if len(self._controller.view.game.card.open_boxes) == 1:
                self._screen.set_timer(_AFTER_THE_FRAME, self._weigh_stakes)
        return self._stakes[1]

    def _weigh_stakes(self) -> None:
        from yahtzee_tui.views.standings import last_round_text

        self._stakes = (self._turn(), last_round_text(self._controller.view.game))
        self._screen.redraw()

    def _turn(self) -> object:
        game = self._controller.view.game
        return game.seat, game.cards, game.players, game.contenders, current_language()

    def record_total(self) -> int | None:
        """The best total of a person who plays alone."""
        game = self._controller.view.game
        if len(game.players) > 1 or game.player.bot:
            return None
        name = game.player.name
        if name not in self._records:
            self._records[name] = None
            with suppress(StorageError):
                self._records[name] = self._screen.app.statistics.best_total(name, game.rules)
        return self._records[name]

    def _wanted_tip(self) -> _TipWanted | None:
        view, settings = self._controller.view, self._screen.app.settings
        if not (view.tips_allowed and view.my_turn) or BLANK in view.faces:
            return None
        if not (self._asked or settings.coach):
            return None
        position = view.position
        if (rolls_left := self._asked.get(self._moment())) is not None:
            position = replace(position, rolls_left=rolls_left)
        elif not settings.coach:
            return None
        return _TipWanted(position, self.record_total() if settings.aim_at_record else None)

    def _moment(self) -> tuple[int, Position]:
        view = self._controller.view
        return len(view.game.turns), view.position


def _tip(solution: "Solution", wanted: _TipWanted) -> "BoardTip":
    from yahtzee_tui.ui.screens.board.tip import BoardTip

    return BoardTip(solution, *wanted)


def _chances(solution: "Solution", contenders: tuple[tuple[int, Card], ...]) -> dict[int, int]:
    from yahtzee_tui.coach.winning import chances
    from yahtzee_tui.views.standings import percentages

    cards = dict(contenders)
    return dict(zip(cards, percentages(chances(solution, list(cards.values()))), strict=True))
