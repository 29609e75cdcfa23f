"""The board as an onlooker has it: it follows the game, and shows each change."""

from collections.abc import Iterator
from dataclasses import replace

from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer

from yahtzee_tui.engine import Roll
from yahtzee_tui.engine.dice import FACES, five_alike
from yahtzee_tui.engine.record import BLANK
from yahtzee_tui.i18n import _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.view import View
from yahtzee_tui.storage.settings import Pace
from yahtzee_tui.ui.screens.board import words
from yahtzee_tui.ui.screens.board.animation import Animation
from yahtzee_tui.ui.screens.board.coaching import Coaching
from yahtzee_tui.ui.screens.game_page import GamePage, newcomers_note
from yahtzee_tui.ui.screens.turn import TurnScreen
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.ui.widgets.dice import Tray
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.scorecard import CardView
from yahtzee_tui.ui.widgets.standings import Standings
from yahtzee_tui.ui.widgets.text import PROGRESS_SECONDS, Paragraph, solving_text
from yahtzee_tui.ui.widgets.turn_log import TurnLog
from yahtzee_tui.views.rule_words import five_alike_note

_ANIMATED_PACES = {Pace.SLOW, Pace.NORMAL}
_GAP, _ROUTINE = 6, 9  # the ranks of a blank line, and of a prompt that others may push out


class BoardDisplay(TurnScreen, GamePage):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.animation = Animation(self)
        self.coaching = Coaching(self, controller)
        self.hurried = False
        """The computer players have been told to get on with it."""
        self._begun = False
        self._progress_timer: Timer | None = None

    @property
    def choosing(self) -> bool:
        """Whether the viewer has dice for which to pick a box."""
        return self.view.my_turn and BLANK not in self.view.faces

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
        yield self.turn_log

    def on_mount(self) -> None:
        self.call_after_refresh(self._begin)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def refused(self, text: str) -> None:
        self.refuse(text)
        self.redraw_soon()

    def changed(self, before: View) -> None:
        view, game = self.view, self.view.game
        if (game.seat, len(game.turns)) != (before.game.seat, len(before.game.turns)):
            self.cursor = self.notice = None
        allowed = game.card.legal_points(view.faces) if self.choosing else game.card.open_boxes
        if self.cursor not in allowed:  # real dice can be retyped, and boxes corrected, beneath it
            self.cursor = None
        undone = len(game.turns) < len(before.game.turns) and self.choosing
        if undone and not five_alike(view.faces):  # a joker's reason matters more
            self.notice = Content.styled(_("The entry is taken back: pick a box."), "$text-success")
        if len(game.moves) > len(before.game.moves):
            self._animate_move()
        elif view.faces != before.faces and self.choosing and five_alike(view.faces):
            self.animation.cheer()
        if self.size_class == "-narrow" and set(view.newcomers) - set(before.newcomers):
            self.tell(newcomers_note(view).plain)  # the notes seldom have room for it
        self.hurried &= bool(game.computer)
        if view.shared and view.my_turn and not before.my_turn:
            self.app.bell()
        self.redraw_soon()

    def top_line(self) -> list[Span]:
        return words.top_line(self.view.game)

    def top_aside(self) -> str:
        return words.title(self.view.record)

    def prompt(self) -> Content:
        """What to do next."""
        view = self.view
        if self.cursor and self.choosing:
            return Content(self.chosen_text(view.position, self.cursor))
        if self.choosing and (note := five_alike_note(view.game.card, view.faces)):
            return Content.styled(note, "$text-primary")
        if self.coaching.guessed_roll:
            return Content(_("This tip is for a last roll: t gives one for an earlier roll."))
        if self.size_class == "-narrow" and view.shared and not view.my_turn:  # no column heading
            owner = _("This is the card of {name}.", name=view.game.player.name)
            return Content(f"{words.next_step(view)}\n{owner}")
        return Content(words.next_step(view))

    def redraw(self) -> None:
        if self._begun and self.is_current and not self.view.game.finished:
            self.coaching.follow()
        if self.view.game.finished:
            self.make_way()
        else:
            self._show_game()

    def _show_game(self) -> None:
        view, game = self.view, self.view.game
        at_rest = () if self.animation.tumbling or BLANK in view.faces else view.faces
        tip = self.coaching.tip if at_rest else None
        tray = (
            Tray(view.faces, numbered=False) if game.typing else self.tray_of(view.faces, view.held)
        )
        if tip:
            tray = tray._replace(advised=tip.dice(view.held))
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
        self.show_button(*words.button_label(view))
        assisted = game.seat in view.record.assisted
        self.show_status(tray if at_rest else None, game.rolls_left, assisted)
        self.notes.show(*self._paragraphs())
        self.update_bars()

    def _paragraphs(self) -> Iterator[Paragraph]:
        view, tumbling = self.view, self.animation.tumbling
        tip = None if tumbling else self.coaching.tip
        if self.size_class != "-narrow":
            yield Paragraph(Content(" "), _GAP)
        if not view.connected:
            text = _("The connection is lost. Reconnecting...")
            yield Paragraph(Content.styled(text, "bold $text-error"))
        elif tumbling and view.my_turn:  # a prompt would give the roll away
            yield Paragraph(Content(" "))
        else:
            prompt = self.notice or self.prompt()
            routine = (tip or self.coaching.stakes) and prompt.plain == words.next_step(view)
            yield Paragraph(prompt, _ROUTINE if routine else 0)
        if tip:
            held = None if view.game.typing else view.held
            yield from tip.in_brief(held, self.notes.size.width)
        if (share := self._solving()) is not None:
            yield Paragraph(solving_text(share), 1)
        yield from words.news(view, self.coaching.stakes, tumbling)

    def _solving(self) -> float | None:
        """How far the solution is, while a tip or a computer player may be waiting for it."""
        solutions = self.app.solutions
        if self._progress_timer:
            self._progress_timer.stop()
        needed = self.coaching.tip_pending or self.view.game.computer
        if not needed or solutions.ready(self.rules):
            return None
        self._progress_timer = self.set_timer(PROGRESS_SECONDS, self.redraw)
        return solutions.progress(self.rules)

    def _animate_move(self) -> None:
        game = self.view.game
        move, watched = game.moves[-1], self.app.settings.pace in _ANIMATED_PACES
        if isinstance(move, Roll):
            self.cursor = None
            if not game.computer or (watched and not self.hurried):
                self.animation.tumble(move)
        elif self.hurried and game.turns and not game.computer:
            self.animation.sweep(game.turns[-1].dice)  # which a second tap of Space only ends

    def _begin(self) -> None:
        """After the first frame. The read also finds a damaged or newer database in time."""
        if not self.is_attached:  # the player has quit already
            return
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
