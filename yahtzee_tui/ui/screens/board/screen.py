"""The board: it turns keys and clicks into intents, and shows the game as it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.lazy import Lazy
from textual.timer import Timer

from yahtzee_tui.engine import Box, Position, Roll, Written
from yahtzee_tui.engine.dice import FACES, ROLLS_PER_TURN, five_alike
from yahtzee_tui.engine.errors import ComputersTurn, NoSuchBox, NotYourTurn
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.rule_words import five_alike_note, upper_bonus_rule
from yahtzee_tui.i18n.words import dice_text
from yahtzee_tui.play import intents
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.view import View
from yahtzee_tui.storage.record import BLANK, NOTHING_TYPED
from yahtzee_tui.storage.settings import Pace
from yahtzee_tui.ui.navigation import OpenGame, OpenPlayers, OpenScorecard, OpenSetup
from yahtzee_tui.ui.screens.board import words
from yahtzee_tui.ui.screens.board.animation import Animation
from yahtzee_tui.ui.screens.board.coaching import Coaching
from yahtzee_tui.ui.screens.dialog import Answer, Question, Reading
from yahtzee_tui.ui.screens.game_page import GamePage
from yahtzee_tui.ui.screens.turn import TurnScreen
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.button import Button
from yahtzee_tui.ui.widgets.card_rows import pace_text, sum_text
from yahtzee_tui.ui.widgets.dice import Tray, sorted_order
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.note import Paragraph
from yahtzee_tui.ui.widgets.scorecard import CardView
from yahtzee_tui.ui.widgets.standings import Standings
from yahtzee_tui.ui.widgets.turn_log import TurnLog
from yahtzee_tui.ui.widgets.waiting import PROGRESS_SECONDS, solving_text

_ANIMATED_PACES = {Pace.SLOW, Pace.NORMAL}


class BoardScreen(TurnScreen, GamePage):
    BINDINGS: ClassVar = [
        Binding("u", "undo", N_("Undo the last entry")),
        Binding("t", "tip", N_("A tip; again for all that the coach has to say")),
        Binding("w", "explain", N_("What the upper sum and the pace mean")),
        Binding("s", "scorecard", N_("The full scorecard")),
        Binding("p", "players", N_("The players: leave, join, rename, or end the game")),
        Binding("x", "correct", N_("Real dice: correct a filled box")),
        Binding("backspace", "erase", N_("Real dice: erase the last face")),
        Binding("delete", "clear", N_("Real dice: erase all five")),
        Binding("escape", "back", N_("The menu; the game waits")),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.animation = Animation(self)
        self.coaching = Coaching(self, controller)
        self._begun = self._leaving = self._hurried = self._cut_short = False
        self._progress_timer: Timer | None = None

    def compose_aside(self) -> ComposeResult:
        self.standings = Standings(id="aside")
        yield self.standings

    def compose_controls(self) -> ComposeResult:
        if self.view.game.setup.real_dice:
            for face in FACES:
                yield Button(str(face), f"number({face})", focusable=False, classes="keypad")
            yield Button("←", "erase", focusable=False, classes="keypad")
            yield Button(_("Clear"), "clear", focusable=False, classes="keypad")
        yield from super().compose_controls()

    def compose_more(self) -> ComposeResult:
        self.turn_log = TurnLog()
        yield Lazy(self.turn_log)

    def on_mount(self) -> None:
        self.call_after_refresh(self._begin)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_standings_clicked(self) -> None:
        self.action_players()

    def on_key(self) -> None:
        """Any key ends an animation, and a Roll that did so does no more: it was a double tap."""
        self._cut_short = self.animation.running
        if self._cut_short:
            self.animation.stop()
            self.call_later(self.redraw)

    @contextmanager
    def acting(self) -> Iterator[None]:
        self._cut_short |= self.animation.running
        self.animation.stop()
        with super().acting():
            yield
        self._cut_short = False

    def refused(self, text: str) -> None:
        self.refuse(text)
        self.redraw_soon()

    def changed(self, before: View) -> None:
        view, game = self.view, self.view.game
        if (game.seat, len(game.turns)) != (before.game.seat, len(before.game.turns)):
            self.cursor = None
        if len(game.moves) > len(before.game.moves):
            self._animate_move()
        elif game.typing and view.faces != before.faces and self._dice_for_a_box():
            if five_alike(view.faces):
                self.animation.cheer()
        self._hurried &= bool(game.computer)
        if view.shared and view.my_turn and not before.my_turn:
            self.app.bell()
        self.redraw_soon()

    # What the keys and clicks do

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
        if self._by_points:
            from yahtzee_tui.ui.screens.points import points_dialog

            undone = words.to_redo(self.view)
            before = undone if undone and undone.box == box else None
            self.app.push_screen(points_dialog(self.view.game.card, box, before), self._write)
        else:
            self.send(intents.Enter(box))

    def action_roll(self) -> None:
        if self.view.game.computer:
            self._hurried = True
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
            raise NoSuchBox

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
            self.app.push_screen(Reading([each.text for each in tip.paragraphs(held)]))
        elif view.game.typing:
            rolls = enumerate([_("First"), _("Second"), _("Third")], start=1)
            answers = [Answer(str(roll), label, ROLLS_PER_TURN - roll) for roll, label in rolls]
            self._ask_before_tip(_("Which roll of the turn is this?"), answers)
        elif self.app.settings.tip_warning_seen or view.game.seat in view.record.assisted:
            self.coaching.ask(rolls_left)
        else:
            text = _("A tip keeps this game out of your high scores. You are asked only this once.")
            answers = [Answer("n", _("No tip"), None), Answer("y", _("Show the tip"), rolls_left)]
            self._ask_before_tip(text, answers)

    def action_explain(self) -> None:
        card = self.view.game.card
        texts = [sum_text(card), pace_text(card)] if self.rules.upper_bonus else []
        texts.append(upper_bonus_rule(self.rules))
        self.app.push_screen(Reading([Content(text) for text in texts]))

    def action_scorecard(self) -> None:
        self.post_message(OpenScorecard(self.controller))

    def action_players(self) -> None:
        self.post_message(OpenPlayers(self.controller))

    def action_back(self) -> None:
        self.controller.pause()
        self.post_message(OpenSetup())

    def _ask_before_tip(self, text: str, answers: list[Answer[int | None]]) -> None:
        def answered(rolls_left: int | None) -> None:
            if rolls_left is not None and self._dice_for_a_box():
                self.coaching.ask(rolls_left)
                if not self.view.game.typing:
                    self.app.change_settings(tip_warning_seen=True)
                self.redraw()

        self.app.push_screen(Question(text, answers), answered)

    def _write(self, written: Written | None) -> None:
        if written:
            if written.dice:
                self.send(intents.TypeDice(written.dice))
            self.send(intents.Enter(written.box, written.points))

    def _require_my_turn(self) -> None:
        if not self.view.my_turn:
            raise ComputersTurn if self.view.game.computer else NotYourTurn

    @property
    def _by_points(self) -> bool:
        return self.view.my_turn and self.view.game.typing and self.view.faces == NOTHING_TYPED

    def _dice_for_a_box(self) -> bool:
        return self.view.my_turn and BLANK not in self.view.faces

    # What is shown

    def top_line(self) -> list[Span]:
        return words.top_line(self.view.game)

    def top_aside(self) -> str:
        return words.title(self.view.record)

    def hints(self) -> list[Hint]:
        own = words.hints(self.view, self.coaching.tip is not None)
        return [*own, Hint("esc", _("menu"), "back"), *self.last_hints()]

    def prompt(self) -> Content:
        """What to do next."""
        view = self.view
        if self.cursor and self._dice_for_a_box():
            return Content(self.chosen_text(view.position, self.cursor))
        if self._dice_for_a_box() and (note := five_alike_note(view.game.card, view.faces)):
            return Content.styled(note, "$text-primary")
        if self.coaching.guessed_roll:
            return Content(_("This tip is for a last roll: t gives one for an earlier roll."))
        return Content(words.next_step(view))

    def game_over(self) -> None:
        self.post_message(OpenGame(self.controller))

    def redraw(self) -> None:
        if self._begun and self.is_active and not self.view.game.finished:
            self.coaching.follow()
        view, game = self.view, self.view.game
        if game.finished:
            if self.is_active and not self._leaving:
                self._leaving = True
                self.game_over()
            return
        at_rest = () if self.animation.tumbling or BLANK in view.faces else view.faces
        tip = self.coaching.tip if at_rest else None
        tray = Tray(view.faces, view.held, numbered=not game.typing)
        if self.app.settings.sorted_dice and not game.typing:
            tray = replace(tray, order=sorted_order(view.faces))
        if tip:
            tray = replace(tray, advised=tip.dice(view.held))
        self.dice.tray = self.animation.applied_to(tray)
        self.card.view = replace(
            CardView.of(game),
            seat=game.seat,
            dice=at_rest,
            cursor=self.cursor,
            advised=tip.box if tip else None,
            fresh=frozenset((turn.seat, turn.box) for turn in words.just_entered(game)),
            live=view.my_turn,
        )
        record = self.coaching.record_total() if self._begun else None
        self.standings.players = words.standings(view, self.coaching.chances, record)
        self.turn_log.game = game
        self.controls.set_class(game.typing, "-typing")
        self.roll_button.label, idle = words.button_label(view)
        self.roll_button.set_class(idle, "-idle")
        digits = dice_text(tuple(at_rest[at] for at in tray.order)) if at_rest else ""
        self.status.show(words.status(view, digits, brief=self.has_class("-narrow")))
        self.notes.show(*self._paragraphs())
        self.update_bars()

    def _paragraphs(self) -> Iterator[Paragraph]:
        view, tumbling = self.view, self.animation.tumbling
        tip = None if tumbling else self.coaching.tip
        yield Paragraph(Content(" "), 11)  # a gap below the button, where there is room
        if not view.connected:
            text = _("The connection is lost. Reconnecting...")
            yield Paragraph(Content.styled(text, "bold $text-error"))
        elif tumbling and view.my_turn:  # a prompt would give the roll away
            yield Paragraph(Content(" "))
        else:
            prompt = self.notice or self.prompt()
            routine = tip and prompt.plain == words.next_step(view)
            yield Paragraph(prompt, 9 if routine else 0)
        if tip:
            yield from tip.paragraphs(None if view.game.typing else view.held)
        if (share := self._solving()) is not None:
            yield Paragraph(solving_text(share), 1)
        yield from words.news(view, self.coaching.stakes, tumbling)

    def _solving(self) -> float | None:
        """How far the solution is, while a tip or a computer player may be waiting for it."""
        solutions = self.app.solutions
        if self._progress_timer:
            self._progress_timer.stop()
        if solutions.ready(self.rules) or not (
            self.coaching.tip_pending or self.view.game.computer
        ):
            return None
        self._progress_timer = self.set_timer(PROGRESS_SECONDS, self.redraw)
        return solutions.progress(self.rules)

    def _animate_move(self) -> None:
        game = self.view.game
        move, watched = game.moves[-1], self.app.settings.pace in _ANIMATED_PACES
        if isinstance(move, Roll):
            self.cursor = None
            if not game.computer or (watched and not self._hurried):
                self.animation.tumble(move)
        elif self._hurried and game.turns and not game.computer:
            self.animation.sweep(game.turns[-1].dice)  # which a second tap of Space only ends

    def _begin(self) -> None:
        """After the first frame. The read also finds a damaged or newer database in time."""
        self._begun = True
        self.controller.start()
        with self.storage_faults():
            if self.app.store.is_replay(self.view.record):
                self.tell(_("A replay: only the first attempt is ranked."))
        if damaged := self.app.games.passed_over:
            self.app.games.passed_over = None
            text = _("Game {id} is damaged, so this is the one before it.", id=damaged.game_id)
            self.complain(text)
        self.redraw()
