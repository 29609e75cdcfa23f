"""The board as a player has it: it turns keys and clicks into intents."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.content import Content

from yahtzee_tui.engine import Box, IllegalMove, Position, Written
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.engine.dice import ROLLS_PER_TURN
from yahtzee_tui.engine.record import NOTHING_TYPED
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play import intents
from yahtzee_tui.ui.navigation import OpenPlayers, OpenScorecard, OpenSetup
from yahtzee_tui.ui.screens.board import words
from yahtzee_tui.ui.screens.board.display import BoardDisplay
from yahtzee_tui.ui.widgets.scorecard import pace_text
from yahtzee_tui.views.rule_words import upper_bonus_rule


class BoardScreen(BoardDisplay):
    BINDINGS: ClassVar = [
        Binding("u", "undo", N_("undo"), tooltip=N_("Undo the last entry")),
        Binding(
            "t", "tip", N_("tip"), tooltip=N_("A tip; again for all that the coach has to say")
        ),
        Binding("w", "explain", N_("What the upper sum and the pace mean"), show=False),
        Binding("s", "scorecard", N_("card"), tooltip=N_("The full scorecard")),
        Binding(
            "p",
            "players",
            N_("players"),
            tooltip=N_("The players: leave, join, rename, or end the game"),
        ),
        Binding("x", "correct", N_("correct"), tooltip=N_("Real dice: correct a filled box")),
        Binding("backspace", "erase", N_("Real dice: erase the last face"), show=False),
        Binding("delete", "clear", N_("Real dice: erase all five"), show=False),
        Binding("escape", "back", N_("menu"), tooltip=N_("The menu; the game waits")),
    ]

    _cut_short = False
    """The key or click in hand has ended an animation."""

    def on_standings_clicked(self) -> None:
        self.action_players()

    def on_key(self, event: events.Key) -> None:
        if self.animation.running:
            self.animation.stop()
            self.redraw()

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Any action ends an animation. A Roll that did so does no more: it was a double tap."""
        self._cut_short = self.animation.running
        self.animation.stop()
        with super().acting():
            yield

    def position(self) -> Position:
        self._require_my_turn()
        return self.view.position

    def choosable(self) -> list[Box]:
        return list(self.view.game.card.open_boxes) if self._by_points else super().choosable()

    def pick_die(self, position: int) -> None:
        typing = self.view.game.typing
        self.send(intents.EraseFace(position) if typing else intents.ToggleHold(position))

    def click_box(self, box: Box, seat: int | None) -> None:
        game = self.view.game
        if game.setup.real_dice and seat is not None and box in game.cards[seat].filled:
            self.correct(seat, box)
        else:
            self.enter(box)

    def enter(self, box: Box) -> None:
        if self._by_points and box == YAHTZEE and box in self.view.game.card.filled:
            self.refuse(_("That box is filled. If you have five alike again, type the faces."))
        elif self._by_points:
            from yahtzee_tui.ui.screens.points import points_dialog

            undone = words.to_redo(self.view)
            before = undone if undone and undone.box == box else None
            self.app.push_screen(points_dialog(self.view.game.card, box, before), self._write)
        else:
            self.send(intents.Enter(box))

    def action_roll(self) -> None:
        if self.view.game.computer:
            self.hurried = True
            self.send(intents.Hurry())
        elif written := words.to_redo(self.view):
            self.send(intents.TypeDice(written.dice or NOTHING_TYPED))
            self.cursor = written.box
        elif not self._cut_short:
            self.send(intents.RollDice())

    def action_number(self, number: int) -> None:
        if self.view.game.typing:
            self.send(intents.TypeFace(number))
        else:
            super().action_number(number)

    def action_letter(self, index: int) -> None:
        if not self._by_points:
            super().action_letter(index)
        elif index < len(self.rules.boxes):
            self.enter(self.rules.boxes[index])
        else:
            raise IllegalMove("These rules have no such box.")

    def action_erase(self) -> None:
        if self.view.game.typing:
            self.send(intents.EraseFace())

    def action_clear(self) -> None:
        if self.view.game.typing:
            self.send(intents.TypeDice())

    def action_undo(self) -> None:
        self.send(intents.Undo())

    def action_tip(self) -> None:
        view = self.view
        if not view.tips_allowed:
            self.refuse(_("This game has no tips."))
            return
        rolls_left = self.position().rolls_left
        if (tip := self.coaching.tip) and not self.coaching.guessed_roll:
            held = None if view.game.typing else view.held
            self._open_reading(tip.in_full(held))
        elif view.game.typing:
            rolls = enumerate([_("First"), _("Second"), _("Third")], start=1)
            self._ask_before_tip(
                _("Which roll of the turn is this?"),
                [(str(roll), label, ROLLS_PER_TURN - roll) for roll, label in rolls],
            )
        elif self.app.settings.tip_warning_seen or view.game.seat in view.record.assisted:
            self.coaching.ask(rolls_left)
        else:
            self._ask_before_tip(
                _("A tip keeps this game out of your high scores. You are asked only this once."),
                [("n", _("No tip"), None), ("y", _("Show the tip"), rolls_left)],
            )

    def action_explain(self) -> None:
        card = self.view.game.card
        texts = [upper_bonus_rule(self.rules)]
        if self.rules.upper_bonus:
            texts.append(pace_text(card))
        self._open_reading([Content(text) for text in texts])

    def action_scorecard(self) -> None:
        self.post_message(OpenScorecard(self.controller))

    def action_players(self) -> None:
        self.post_message(OpenPlayers(self.controller))

    def action_back(self) -> None:
        self.controller.pause()
        self.post_message(OpenSetup(continuing=True))

    def _open_reading(self, paragraphs: list[Content]) -> None:
        from yahtzee_tui.ui.screens.dialog import Reading

        self.app.push_screen(Reading(paragraphs))

    def _ask_before_tip(self, text: str, answers: list[tuple[str, str, int | None]]) -> None:
        from yahtzee_tui.ui.screens.dialog import Answer, Question

        def answered(rolls_left: int | None) -> None:
            if rolls_left is not None and self.choosing:
                self.coaching.ask(rolls_left)
                if not self.view.game.typing:
                    self.app.change_settings(tip_warning_seen=True)
                self.redraw()

        question = Question[int | None](text, [Answer(*each) for each in answers])
        self.app.push_screen(question, answered)

    def _write(self, written: Written | None) -> None:
        if written:
            if written.dice:
                self.send(intents.TypeDice(written.dice))
            self.send(intents.Enter(written.box, written.points))

    def _require_my_turn(self) -> None:
        if not self.view.my_turn:
            raise (
                IllegalMove("The computer is playing. Space skips ahead.")
                if self.view.game.computer
                else IllegalMove("It is not your turn.")
            )

    @property
    def _by_points(self) -> bool:
        return self.view.my_turn and self.view.game.typing and self.view.faces == NOTHING_TYPED
