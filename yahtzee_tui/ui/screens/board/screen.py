"""The board: it binds keys and clicks to the controller, and paints the game."""

from dataclasses import replace
from functools import partial

from textual.geometry import Region

from yahtzee_tui.engine import Box, Dice, Position
from yahtzee_tui.engine.dice import ROLLS_PER_TURN, five_alike
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.words import game_name
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.record import BLANK
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.picture import Line, Picture, Span, wrapped
from yahtzee_tui.ui.screens.board import notes
from yahtzee_tui.ui.screens.board.animation import Animation
from yahtzee_tui.ui.screens.board.coaching import Coaching
from yahtzee_tui.ui.screens.board.computers import Computers
from yahtzee_tui.ui.screens.play_area import PlayArea
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.card import CardView
from yahtzee_tui.ui.widgets.card_rows import box_letters
from yahtzee_tui.ui.widgets.controls import solving
from yahtzee_tui.ui.widgets.dice import Tray
from yahtzee_tui.ui.widgets.dice_controls import (
    assisted_mark,
    face_controls,
    roll_controls,
    skip_controls,
)
from yahtzee_tui.ui.widgets.turns import recent_turns

_LARGE_NOTES_HEIGHT = 11


class BoardScreen(PlayArea):
    BINDINGS = bind(
        {"u": "undo", "t": "tip", "s": "scorecard", "backspace": "erase", "delete": "clear"}
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller.game.rules, len(controller.game.players))
        self.controller = controller
        self.animation = Animation(self)
        self._computers = Computers(self, controller, self.animation)
        self._coaching = Coaching(self, controller)

    def position(self) -> Position:
        return self.controller.position

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Any action ends the animation. Roll does no more, so a double tap burns no roll."""
        only_ends_it = self.animation.running and action == "roll"
        self.animation.stop()
        if only_ends_it and not self.controller.computers_turn:
            return False
        return super().check_action(action, parameters)

    def action_roll(self) -> None:
        controller = self.controller
        if controller.computers_turn:
            self._computers.hurry()
        elif to_redo := notes.to_redo(controller):
            dice, box = to_redo
            controller.type_all(dice)
            self.cursor = box
        else:
            controller.roll()
            self.cursor = None
            self.animation.after_move(controller.game)

    def action_die(self, position: int) -> None:
        if self.controller.typing:
            self.controller.erase_face(position)
        else:
            self.controller.toggle_hold(position)

    def action_number(self, number: int) -> None:
        if self.controller.typing:
            self.controller.type_face(number)
            self.animation.start(rolled=(), cheer=five_alike(self._choosing_with))
        else:
            super().action_number(number)

    def action_erase(self) -> None:
        if self.controller.typing:
            self.controller.erase_face()

    def action_clear(self) -> None:
        if self.controller.typing:
            self.controller.type_all()

    def action_enter(self, box: str) -> None:
        self.controller.enter(Box(box))

    def action_undo(self) -> None:
        self.controller.undo()
        self.cursor = None
        if not five_alike(self.controller.faces):  # a joker's reason matters more
            self.notice = Span(_("The entry is taken back: pick a box."), Ink.GOOD)

    def action_tip(self) -> None:
        if not self._coaching.allowed:
            self.notice = Span(_("The daily game has no tips."), Ink.BAD)
            return
        rolls_left = self.position().rolls_left
        if self.controller.typing:
            self._ask_which_roll()
        else:
            self._coaching.ask(rolls_left)

    def action_scorecard(self) -> None:
        self.app.show_scorecard(self.controller)

    def action_back(self) -> None:
        self.app.show_setup()

    def on_key(self) -> None:
        """Only a key that has no action comes here."""
        with self.acting():
            self.animation.stop()

    def on_mount(self) -> None:
        self.call_after_refresh(self._check_storage)

    def settle(self) -> None:
        controller = self.controller
        if controller.game.finished:
            self.app.show_game(controller, self.notice)
            return
        dice = self._choosing_with
        if not dice or self.cursor not in controller.game.card.legal_points(dice):
            self.cursor = None
        self._computers.schedule()
        self._coaching.settle(dice_at_rest=not self.animation.tumbling)

    def top_line(self) -> list[Span]:
        return notes.top_line(self.controller)

    def top_aside(self) -> str:
        return game_name(self.rules, self.controller.record.daily)

    def hints(self) -> list[Hint]:
        controller = self.controller
        choosing = bool(self._choosing_with)
        holding = choosing and controller.game.rolls_left > 0
        if controller.typing:
            redo = [Hint(_("space"), _("redo"), "roll")] * bool(notes.to_redo(controller))
            dice = [Hint("1-6", _("dice")), *redo]
        else:
            roll = _("skip") if controller.computers_turn else _("roll")
            dice = [Hint("1-5", _("hold"), spare=not holding), Hint(_("space"), roll, "roll")]
        return [
            *dice,
            Hint(box_letters(self.rules), _("box"), spare=holding or not choosing),
            Hint("u", _("undo"), "undo", spare=choosing and not controller.typing),
            *[Hint("t", _("tip"), "tip", spare=not choosing)] * self._coaching.allowed,
            Hint("s", _("card"), "scorecard"),
            Hint("esc", _("menu"), "back"),
            *self.last_hints(),
        ]

    def paint(self, picture: Picture) -> None:
        layout = self.arrangement()
        below = self.put_dice(picture, layout, self._tray(), self._controls())
        rest = layout.rest
        if layout.side_by_side:
            below, rest = below.split_horizontal(_LARGE_NOTES_HEIGHT)
            below = below.shrink((0, 0, 1, 0))
        picture.put_in(below, self._notes(below))
        picture.put_in(rest, recent_turns(self.controller.game, *rest.size))
        layout.put_card(picture, self._card())

    @property
    def _choosing_with(self) -> Dice:
        """The dice for which a person is to pick a box, if there are any."""
        faces = self.controller.faces
        return () if BLANK in faces or self.controller.computers_turn else faces

    def _tray(self) -> Tray:
        controller, tip = self.controller, self._coaching.tip
        tray = Tray(
            controller.faces,
            controller.held,
            advised=tip.dice(controller.held) if tip else (),
            numbered=not controller.typing,
        )
        return self.animation.applied_to(tray)

    def _controls(self) -> list[Line]:
        controller, game = self.controller, self.controller.game
        if controller.typing:
            lines = face_controls()
        elif controller.computers_turn:
            lines = skip_controls(game.rolls_left)
        else:
            lines = roll_controls(game.rolls_left, len(controller.held))
        return lines + [assisted_mark()] * (game.seat in controller.record.assisted)

    def _card(self) -> CardView:
        game, faces, tip = self.controller.game, self.controller.faces, self._coaching.tip
        return replace(
            CardView.of(game),
            seat=game.seat,
            dice=() if BLANK in faces or self.animation.tumbling else faces,
            live=True,
            cursor=self.cursor,
            advised=tip.box if tip else None,
            fresh={(turn.seat, turn.box) for turn in notes.just_entered(game)},
        )

    def _notes(self, region: Region) -> list[Line]:
        controller, tip, width = self.controller, self._coaching.tip, region.width
        game = controller.game
        if self.animation.tumbling and not controller.computers_turn:
            return [[], *notes.entry_lines(game, width)]  # a prompt would give the roll away
        message = self.notice or notes.prompt(controller, self.cursor, self._coaching.guessed_roll)
        lines = wrapped(message.text, width, message.ink)
        step = self.animation.cheer_step
        at_rest = BLANK not in controller.faces and not self.animation.tumbling
        if at_rest and five_alike(controller.faces) and not (tip and step is None):
            lines.insert(0, notes.cheering_line(game, step or 0, width))
        if self._computers.waiting or self._coaching.waiting:
            return lines + solving(self.app.tables.progress(self.rules), width)
        if tip:
            held = None if controller.typing else controller.held
            return lines + tip.lines(width, region.height - len(lines), held)
        return lines + notes.entry_lines(game, width)

    def _ask_which_roll(self) -> None:
        from yahtzee_tui.ui.screens.dialog import Answer, Dialog

        answers = [
            Answer(str(number), label, partial(self._coaching.ask, ROLLS_PER_TURN - number))
            for number, label in enumerate([_("First"), _("Second"), _("Third")], start=1)
        ]
        self.app.push_screen(Dialog(self, _("Which roll of the turn is this?"), answers))

    def _check_storage(self) -> None:
        """After the first frame. The read also finds a damaged or newer database in time."""
        with self.acting():
            if self.app.store.is_replay(self.controller.record):
                self.notice = Span(_("A replay: only the first attempt is ranked."), Ink.ADVICE)
            if damaged := self.controller.passed_over:
                text = _("Game {id} is damaged, so this is the one before it.", id=damaged.game_id)
                self.notice = Span(text, Ink.BAD)
