"""Positions as puzzles: a game's errors to try again, or a set of drills. It changes no game."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from textual.content import Content

from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.review import Severity
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.why import explain
from yahtzee_tui.engine import Box, Choice, IllegalMove, Keep, Position, RuleSet
from yahtzee_tui.engine.dice import DICE_COUNT, faces_at, positions_of
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.drills import Puzzle, is_right
from yahtzee_tui.ui.screens.turn import TurnScreen, roll_label
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.scorecard import CardView
from yahtzee_tui.ui.widgets.text import Paragraph
from yahtzee_tui.views.commentary import cost_text, move_text
from yahtzee_tui.views.learning import moment_text
from yahtzee_tui.views.why import why_text

TRY_AGAIN, DRILL = N_("Try again {number}/{count}"), N_("Drill {number}/{count}")
_GAP = 3  # the rank of a blank line
_BEFORE_ANSWER = {"number", "letter", "next_box", "other_section"}


@dataclass(frozen=True)
class _Answer:
    choice: Choice
    losses: dict[Choice, float]
    """Of every move, best first."""
    why: str = ""

    @property
    def cost(self) -> float:
        return self.losses[self.choice]

    @property
    def best(self) -> Choice:
        return next(iter(self.losses)) if self.cost else self.choice


class PracticeScreen(TurnScreen):
    def __init__(
        self,
        solution: Solution,
        name: str,
        puzzles: Sequence[Puzzle],
        heading: str = TRY_AGAIN,
        answered: Callable[[Position, bool], None] | None = None,
    ) -> None:
        """`answered` hears of each position, and whether the answer was right."""
        super().__init__()
        self._solution, self._player, self._puzzles = solution, name, puzzles
        self._heading, self._answered = heading, answered
        self._at = self._found = 0
        self._held: frozenset[int] = frozenset()
        self._answer: _Answer | None = None

    @property
    def rules(self) -> RuleSet:
        return self._solution.rules

    def position(self) -> Position:
        return self._puzzles[self._at].position

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._answer and action in _BEFORE_ANSWER)

    def top_line(self) -> list[Span]:
        heading = _(self._heading, number=self._at + 1, count=len(self._puzzles))
        return [Span(heading, "strong"), Span(moment_text(self.position()))]

    def on_resize(self) -> None:
        self.redraw()

    def pick_die(self, position: int) -> None:
        if not self._answer:
            self._require_roll_left()
            self._held ^= {position}

    def enter(self, box: Box) -> None:
        if not self._answer:
            position = self.position()
            position.card.points_in(box, position.dice)  # raises if the dice may not go there
            self._choose(box)

    def action_roll(self) -> None:
        if self._answer:
            self._go_on()
            return
        self._require_roll_left()
        if len(self._held) == DICE_COUNT:
            raise IllegalMove("All five dice are held: release one to roll, or pick a box.")
        self._choose(Keep(faces_at(self.position().dice, self._held)))

    def action_enter_chosen(self) -> None:
        if self._answer:
            self._go_on()
        else:
            super().action_enter_chosen()

    def redraw(self) -> None:
        position, answer = self.position(), self._answer
        best = answer.best if answer else None
        kept = best.faces if isinstance(best, Keep) else ()
        advised = positions_of(position.dice, kept, prefer=self._held)
        self.dice.tray = self.tray_of(position.dice, self._held)._replace(advised=advised)
        self.card.view = CardView(
            (self._player,),
            (position.card,),
            seat=0,
            dice=position.dice,
            cursor=self.cursor,
            advised=best if isinstance(best, Box) else None,
            live=not answer,
        )
        self.show_button(*self._button())
        gap = [] if self.size_class == "-narrow" else [Paragraph(Content(" "), _GAP)]
        if answer:
            self.status.show(_verdict(answer.cost))
            self.notes.show(*gap, *self._explanation(answer))
        else:
            self.show_status(self.dice.tray, position.rolls_left)
            self.notes.show(*gap, self.notice or Content(self._question()))
        self.update_bars()

    def _button(self) -> tuple[str, bool]:
        """What it says, and whether a press would do nothing."""
        if self._answer:
            return _("Next") if self._at + 1 < len(self._puzzles) else _("Done"), False
        return roll_label(self.position().rolls_left, len(self._held))

    def _question(self) -> str:
        if self.cursor:
            return self.chosen_text(self.position(), self.cursor)
        if self.position().rolls_left:
            return _("What is the best move? Hold dice and roll, or pick a box.")
        return _("Which box is the best?")

    def _explanation(self, answer: _Answer) -> Iterator[Paragraph]:
        position, made = self.position(), self._puzzles[self._at].made
        best = f"★ {move_text(position, answer.best)}"
        yield Paragraph(Content.styled(best, "bold $text-accent"), 1)
        if answer.why:
            yield Paragraph(Content(answer.why))
        if made is not None:
            in_game = _(
                "In the game: {move}, which cost {cost}.",
                move=move_text(position, made),
                cost=cost_text(answer.losses[made]),
            )
            yield Paragraph(Content.styled(in_game, "$text-muted"), 2)

    def _require_roll_left(self) -> None:
        if not self.position().rolls_left:
            raise IllegalMove("No rolls are left: pick a box.")

    def _choose(self, choice: Choice) -> None:
        position = self.position()
        losses = {move.choice: move.loss for move in advise(self._solution, position)}
        self._answer = answer = _Answer(choice, losses)
        self.cursor = choice if isinstance(choice, Box) else None
        self._found += is_right(answer.cost)
        self.run_worker(self._say_why(answer), exclusive=True)
        if self._answered:
            self._answered(position, is_right(answer.cost))

    async def _say_why(self, answer: _Answer) -> None:
        """Against the answer if it was wrong; else against the game's move, or the next best."""
        candidates = [answer.choice, self._puzzles[self._at].made, *answer.losses]
        worse = (move for move in candidates if move and not is_right(answer.losses[move]))
        if (other := next(worse, None)) is None:
            return
        question = self._solution, self.position(), answer.best, other
        reason = await asyncio.to_thread(explain, *question)
        if reason and self._answer is answer:
            self._answer = replace(answer, why=why_text(reason))
            self.redraw()

    def _go_on(self) -> None:
        if self._at + 1 < len(self._puzzles):
            self._at, self._held, self._answer, self.cursor = self._at + 1, frozenset(), None, None
            return
        text = N_("Best moves found this time: {found} of {count}.")
        self.tell(_(text, found=self._found, count=len(self._puzzles)))
        self.dismiss()


def _verdict(cost: float) -> Content:
    if not cost:
        return Content.styled("✓ " + _("The best move"), "$text-success")
    if is_right(cost):
        return Content.styled("✓ " + _("Within {cost}", cost=cost_text(cost)), "$text-success")
    colour = "$text-error" if Severity.of(cost) else "$text-accent"
    return Content.styled("× " + _("That costs {cost}", cost=cost_text(cost)), colour)
