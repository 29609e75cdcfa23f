"""Try again: a game's errors as puzzles. It has no controller, so it can change no game."""

from collections.abc import Sequence

from yahtzee_tui.coach.review import Decision
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.engine import Box, Choice, Keep, Position, errors
from yahtzee_tui.engine.dice import DICE_COUNT, faces_at
from yahtzee_tui.i18n import _
from yahtzee_tui.reports.commentary import cost_text, move_text
from yahtzee_tui.ui.picture import Line, Picture, Span, wrapped
from yahtzee_tui.ui.screens.play_area import PlayArea
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.card import CardView
from yahtzee_tui.ui.widgets.card_rows import box_letters
from yahtzee_tui.ui.widgets.controls import button
from yahtzee_tui.ui.widgets.decision import verdict, when
from yahtzee_tui.ui.widgets.dice import Tray
from yahtzee_tui.ui.widgets.dice_controls import CONTROLS_WIDTH, roll_controls
from yahtzee_tui.ui.widgets.tip import Tip

_AFTER_ANSWER = {"roll", "enter_chosen", "back", "help"}


class PracticeScreen(PlayArea):
    def __init__(self, table: Solution, name: str, decisions: Sequence[Decision]) -> None:
        super().__init__(table.rules)
        self._table, self._player, self._decisions = table, name, decisions
        self._at = self._found = 0
        self._held: frozenset[int] = frozenset()
        self._answer: tuple[Choice, Tip] | None = None

    def position(self) -> Position:
        return self._decisions[self._at].position

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        possible = not self._answer or action in _AFTER_ANSWER
        return possible and super().check_action(action, parameters)

    def action_die(self, position: int) -> None:
        self._require_roll_left()
        self._held ^= {position}

    def action_roll(self) -> None:
        if self._answer:
            self._go_on()
            return
        self._require_roll_left()
        if len(self._held) == DICE_COUNT:
            raise errors.AllHeld
        self._choose(Keep(faces_at(self.position().dice, self._held)))

    def action_enter(self, box: str) -> None:
        position = self.position()
        position.card.points_in(Box(box), position.dice)
        self.cursor = Box(box)
        self._choose(self.cursor)

    def action_enter_chosen(self) -> None:
        if self._answer:
            self._go_on()
        else:
            super().action_enter_chosen()

    def top_line(self) -> list[Span]:
        title = _("Try again {number}/{count}", number=self._at + 1, count=len(self._decisions))
        return [Span(title, Ink.STRONG), Span(when(self._decisions[self._at]))]

    def hints(self) -> list[Hint]:
        if self._answer:
            return [Hint("enter", _("next"), "enter_chosen"), *super().hints()]
        moves = [Hint("1-5", _("hold")), Hint(_("space"), _("roll"), "roll")]
        return [*moves, Hint(box_letters(self.rules), _("box")), *super().hints()]

    def paint(self, picture: Picture) -> None:
        layout, position = self.arrangement(), self.position()
        tip = self._answer[1] if self._answer else None
        tray = Tray(position.dice, self._held, advised=tip.dice(self._held) if tip else ())
        controls = roll_controls(position.rolls_left, len(self._held))
        if tip:
            label = _("Next") if self._at + 1 < len(self._decisions) else _("Done")
            controls = button(label, "enter_chosen", CONTROLS_WIDTH, Ink.ACCENT)
        below = self.put_dice(picture, layout, tray, controls)
        picture.put_in(below, self._notes(below.width, below.height))
        card = CardView(
            (self._player,),
            (position.card,),
            seat=0,
            dice=position.dice,
            live=not tip,
            cursor=self.cursor,
            advised=tip.box if tip else None,
        )
        layout.put_card(picture, card)

    def _notes(self, width: int, height: int) -> list[Line]:
        if not self._answer:
            question = _("What is the best move? Hold dice and roll, or pick a box.")
            if not self.position().rolls_left:
                question = _("Which box is the best?")
            message = self.notice or Span(question)
            return wrapped(message.text, width, message.ink)
        (choice, tip), then = self._answer, self._decisions[self._at]
        in_game = _(
            "In the game: {move}, which cost {cost}.",
            move=move_text(then.position, then.made),
            cost=cost_text(then.cost),
        )
        mine = [Span(f"{move_text(then.position, choice)}. "), verdict(tip.cost_of(choice))]
        return [mine, *tip.lines(width, height - 2, None)[: height - 2], [Span(in_game, Ink.MUTED)]]

    def _require_roll_left(self) -> None:
        if not self.position().rolls_left:
            raise errors.NoRollsLeft

    def _choose(self, choice: Choice) -> None:
        tip = Tip(self._table, self.position())
        self._answer = choice, tip
        self.ignore_second_click()
        self._found += not tip.cost_of(choice)
        if isinstance(choice, Keep):
            self.cursor = None

    def _go_on(self) -> None:
        self.ignore_second_click()
        if self._at + 1 < len(self._decisions):
            self._at, self._held, self._answer, self.cursor = self._at + 1, frozenset(), None, None
            return
        self.app.pop_screen()
        if self.app.page:
            text = _(
                "Best moves found this time: {found} of {count}.",
                found=self._found,
                count=len(self._decisions),
            )
            self.app.page.notice = Span(text, Ink.GOOD)
