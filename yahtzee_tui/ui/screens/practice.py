"""Positions as puzzles on the board: a game's mistakes to try again, or a set of drills."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding
from textual.content import Content

from yahtzee_tui.coach.review import Severity
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.why import Reason, explain
from yahtzee_tui.engine import Box, Keep, Position
from yahtzee_tui.engine.dice import positions_of
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.drills import Puzzle, is_right
from yahtzee_tui.play.practice import Attempt, Practice
from yahtzee_tui.play.table import Table
from yahtzee_tui.ui.screens.board import BoardScreen
from yahtzee_tui.ui.widgets.dice import Tray
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.text import Paragraph
from yahtzee_tui.views.commentary import cost_text, moment_text, move_text
from yahtzee_tui.views.why import why_text

_LEFT_OUT = {"tip", "undo", "correct", "scorecard", "players", "invite"}
_BEFORE_ANSWER = {"number", "letter", "next_box", "other_section"}


class PracticeScreen(BoardScreen):
    BINDINGS: ClassVar = [Binding("escape", "back", N_("back"))]

    def __init__(
        self,
        solution: Solution,
        name: str,
        puzzles: Sequence[Puzzle],
        heading: str = N_("Try again {number}/{count}"),
        answered: Callable[[Position, bool], None] | None = None,
    ) -> None:
        self._practice = Practice(solution, name, puzzles, self.app.games.computers, answered)
        super().__init__(self._practice)
        self._heading, self._why = heading, ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _LEFT_OUT and not (self._practice.answer and action in _BEFORE_ANSWER)

    def top_line(self) -> list[Span]:
        practice = self._practice
        heading = _(self._heading, number=practice.at + 1, count=len(practice.puzzles))
        return [Span(heading, "strong"), Span(moment_text(practice.puzzle.position))]

    def remark(self) -> str:
        return ""

    def stars(self) -> tuple[frozenset[int], Box | None]:
        best = self._practice.answer.best if self._practice.answer else None
        if isinstance(best, Keep):
            return positions_of(self.turn.dice, best.faces, prefer=self.turn.held), None
        return frozenset(), best

    def main_button(self) -> tuple[str, bool]:
        if not self._practice.answer:
            return super().main_button()
        return _("Done") if self._practice.is_last else _("Next"), False

    def status_text(self, tray: Tray | None) -> Content:
        if not self._practice.answer:
            return super().status_text(tray)
        if not (cost := self._practice.answer.cost):
            return Content.styled("✓ " + _("The best move"), "$text-success")
        if is_right(cost):
            return Content.styled("✓ " + _("Within {cost}", cost=cost_text(cost)), "$text-success")
        colour = "$text-error" if Severity.of(cost) else "$text-accent"
        return Content.styled("× " + _("That costs {cost}", cost=cost_text(cost)), colour)

    def prompt(self) -> Paragraph:
        if self.cursor:
            return super().prompt()
        if self.turn.rolls_left:
            return Paragraph(
                Content(_("What is the best move? Hold dice and roll, or pick a box."))
            )
        return Paragraph(Content(_("Which box is the best?")))

    def paragraphs(self) -> Iterator[Paragraph]:
        if not (answer := self._practice.answer):
            yield from super().paragraphs()
            return
        position, made = self._practice.puzzle.position, self._practice.puzzle.made
        yield Paragraph(Content(" "), 3 if self.size_class != "-narrow" else 4)
        best = f"★ {move_text(position, answer.best)}"
        yield Paragraph(Content.styled(best, "bold $text-accent"), 1)
        if self._why:
            yield Paragraph(Content(self._why))
        if made is not None:
            in_game = _(
                "In the game: {move}, which cost {cost}.",
                move=move_text(position, made),
                cost=cost_text(answer.losses[made]),
            )
            yield Paragraph(Content.styled(in_game, "$text-muted"), 2)

    def changed(self, before: Table) -> None:
        """The reason is against a wrong answer; else against the game's move, or the next best."""
        super().changed(before)
        self.refresh_bindings()  # an answer turns some keys off
        if answer := self._practice.answer:
            puzzle = self._practice.puzzle
            candidates = [answer.choice, puzzle.made, *answer.losses]
            worse = (move for move in candidates if move and not is_right(answer.losses[move]))
            if (other := next(worse, None)) is not None:
                question = self._practice.solution, puzzle.position, answer.best, other
                self.when_done(
                    asyncio.to_thread(explain, *question), partial(self._say_why, answer)
                )

    def action_roll(self) -> None:
        practice = self._practice
        if not practice.answer:
            super().action_roll()
        elif practice.is_last:
            text = N_("Best moves found this time: {found} of {count}.")
            self.tell(_(text, found=practice.found, count=len(practice.puzzles)))
            self.dismiss()
        else:
            self._why, self.cursor = "", None
            practice.go_on()

    def action_enter_chosen(self) -> None:
        if self._practice.answer:
            self.action_roll()
        else:
            super().action_enter_chosen()

    def action_back(self) -> None:
        self.dismiss()

    def _say_why(self, answer: Attempt, reason: Reason | None) -> None:
        if reason and answer is self._practice.answer:
            self._why = why_text(reason)
            self.redraw()
