"""The board: it lays out a game in play, and turns keys and clicks into actions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal
from textual.content import Content
from textual.timer import Timer

from yahtzee_tui.engine import UPPER_BOXES, Box, Game, IllegalMove, Roll, Turn
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, five_alike
from yahtzee_tui.engine.record import BLANK, NOTHING_TYPED
from yahtzee_tui.i18n import N_, _, ngettext, say
from yahtzee_tui.play import actions
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.permissions import check
from yahtzee_tui.play.table import Table
from yahtzee_tui.storage.settings import Pace
from yahtzee_tui.ui.screens.coaching import AFTER_THE_FRAME, Coaching
from yahtzee_tui.ui.screens.dialog import Reading, press
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.table_page import GamePage
from yahtzee_tui.ui.themes import player_class
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.ui.widgets.dice import Animation, DiceRow, Tray
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.scorecard import LETTERS, CardView, Scorecard, box_letter
from yahtzee_tui.ui.widgets.standings import Standings
from yahtzee_tui.ui.widgets.text import PROGRESS_SECONDS, Columns, Note, Paragraph, solving_text
from yahtzee_tui.views.board import (
    Contestant,
    contestants,
    is_special,
    news,
    taken_back,
    turn_view,
    why_not,
)
from yahtzee_tui.views.entry import enter_button
from yahtzee_tui.views.rule_words import what_it_needs
from yahtzee_tui.views.words import box_label, dice_text, gain_text

_ANIMATED_PACES = {Pace.SLOW, Pace.NORMAL}
_LOGGED_TURNS = 20
_IDLE_OPACITY = 0.6
# The ranks of paragraphs: where the notes are short of room, the last ones go.
_PROMPT, _URGENT, _NEWS, _ROUTINE, _GAP, _LATEST = range(6)


class BoardScreen(GamePage):
    """An action changes only state. `redraw` then hands all of it down to the widgets."""

    BLANK = True
    CSS_PATH = GamePage.STYLES / "board.tcss"
    HAS_CONTROLS = False
    # With priority, a key is spared the trip to the screen and back. No widget here takes keys.
    BINDINGS: ClassVar = [
        Binding("space", "roll", N_("Roll the dice that are not held"), False, priority=True),
        Binding(
            "1",
            "number(1)",
            N_("hold"),
            key_display="1-5",
            priority=True,
            tooltip=N_("Hold or release a die; with real dice, type a face"),
        ),
        Binding(
            "a",
            "letter(0)",
            N_("box"),
            key_display="abc",
            priority=True,
            tooltip=N_("Choose a box; the same letter again enters the dice there"),
        ),
        Binding("down", "next_box(1)", N_("Choose a box"), show=False, key_display="↑ ↓ ← →"),
        Binding("enter", "enter_chosen", N_("Enter the dice in the chosen box"), show=False),
        Binding("t", "tip", N_("tip"), tooltip=N_("A tip; again for the reasons")),
        Binding("u", "undo", N_("undo"), tooltip=N_("Undo the last entry")),
        Binding("x", "correct", N_("correct"), tooltip=N_("Real dice: correct a filled box")),
        Binding(
            "tab", "next_column", N_("column"), tooltip=N_("Real dice: write for another player")
        ),
        Binding("s", "scorecard", N_("card"), tooltip=N_("The full scorecard")),
        Binding("p", "players", N_("players"), tooltip=N_("The players, and ending the game")),
        Binding("backspace", "erase", N_("Real dice: erase the last face"), show=False),
        Binding("delete", "clear", N_("Real dice: erase all five"), show=False),
        Binding("escape", "back", N_("menu"), tooltip=N_("The menu; the game waits")),
        Binding("up", "next_box(-1)"),
        Binding("left,right", "other_section"),
        *(Binding(str(number), f"number({number})", priority=True) for number in FACES[1:]),
        *(Binding(key, f"letter({at})", priority=True) for at, key in enumerate(LETTERS) if at),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.coaching = Coaching(self)
        self.animation = Animation(self, self.queued(self.redraw))
        self.cursor: Box | None = None
        self.notice: Content | None = None
        """The answer to the last action, which stands in for the prompt until the next."""
        self._chosen_seat: int | None = None
        self._cut_short = self._begun = self._tip_once_allowed = False
        self._progress_timer: Timer | None = None
        self._has_keypad = self.game.setup.real_dice  # the next game may begin beneath a page
        self._seen = self.table
        self._viewed: Table | None = None
        self._turn_of: object = None
        self._look_at_table()

    # What is shown

    def compose_body(self) -> ComposeResult:
        self.dice, self.card, self.standings = DiceRow(), Scorecard(), Standings()
        self.roll_button = Button("", "roll", primary=True, focusable=False, id="roll")
        self.status, self.notes = Note(id="status"), Note(id="notes")
        self.log_of_turns = Columns(align="<<<<>", stretch=3, id="turns")
        self._viewed = None  # the language may have changed
        self._margins: object = None
        keypad = [(str(face), f"number({face})") for face in FACES]
        keypad += [("←", "erase"), (_("Clear"), "clear")]
        keys = (Button(*each, focusable=False, classes="keypad") for each in keypad)
        controls = *(keys if self._has_keypad else ()), self.roll_button, self.status
        self.controls = Horizontal(*controls, id="controls")
        turn = self.dice, self.standings, self.controls, self.notes, self.log_of_turns
        yield Container(Container(*turn, id="turn"), self.card, id="play")

    def top_line(self) -> list[Span]:
        turn = self.turn
        look = "tab" if turn.mine and len(self.players) > 1 else "strong"
        who = Span(turn.who, f"{player_class(self.players[turn.seat].colour)} {look}")
        return [Span(turn.round), who, *([Span(turn.roll)] if turn.roll else [])]

    def top_aside(self) -> str:
        return self.news.title

    def shows(self, action: str) -> bool:
        """The footer stays as it is through a game. Keys that are idle just now only fade."""
        real_dice = self.game.setup.real_dice
        offered = {
            "number": not real_dice,
            "tip": not self.record.daily,
            "correct": real_dice,
            "next_column": real_dice and len(self.game.seats) > 1,
        }
        return offered.get(action, True)

    def redraw(self) -> None:
        if not self.table.game or self.game.setup.real_dice != self._has_keypad:
            self.make_way()
            return
        self._look_at_table()
        if self._begun and self.is_current:
            self.coaching.follow()
        turn, at_rest = self.turn, self._has_dice and not self.animation.tumbling
        dice, box = self.stars() if at_rest else (frozenset(), None)
        tray = Tray(turn.dice, turn.held, dice, numbered=not turn.real_dice)
        if self.app.settings.sorted_dice and not turn.real_dice:
            tray = tray.in_order()
        self.dice.tray = self.animation.applied_to(tray)
        self.card.view = replace(
            CardView.of(self.players, self.game.cards),
            seat=self._column,
            dice=turn.dice if at_rest and self._column == turn.seat else (),
            served=not turn.real_dice and turn.rolls_made == 1,
            cursor=self.cursor,
            advised=box,
            fresh=frozenset((entry.seat, entry.box) for entry in self.news.entries),
            live=turn.mine or self.game.setup.real_dice,
            bare=self.size_class == "-narrow",
        )
        self.standings.show(self.players, self.coaching.chances, self.remark())
        self.controls.set_class(turn.real_dice and turn.mine, "-typing")
        label, idle = self.main_button()
        self.roll_button.label = Content(label)
        self.roll_button.styles.opacity = _IDLE_OPACITY if idle else 1.0
        self.status.show(self.status_text(tray if at_rest else None))
        self.notes.show(*self.paragraphs())
        self.update_top()
        if self._margins != (margins := (self.idle_keys(), self.news, self.size_class)):
            self._margins = margins
            self.set_timer(AFTER_THE_FRAME, self.queued(self._show_margins))

    def remark(self) -> str:
        """Beside the total of one who plays alone."""
        best = self.coaching.record_total() if self._begun else None
        return _("Your best: {total}", total=best) if best else ""

    def stars(self) -> tuple[frozenset[int], Box | None]:
        """The dice, and the box, that are advised."""
        tip = self.coaching.tip
        return (frozenset(tip.dice), tip.box) if tip else (frozenset(), None)

    def main_button(self) -> tuple[str, bool]:
        """What it says, and whether a press would do nothing."""
        return self.turn.main.label, self.turn.main.action is None

    def status_text(self, tray: Tray | None) -> Content:
        """Beside the button: the roll in digits, unless there is none yet, and what is left."""
        narrow, left, asides = self.size_class == "-narrow", self.turn.rolls_left, []
        if left and not narrow:
            asides.append(ngettext("{count} roll left", "{count} rolls left", left))
        if self.turn.seat in self.record.assisted:
            asides.append(_("assisted"))
        digits = dice_text(tuple(tray.faces[at] for at in tray.order)) + "  " if tray else ""
        return Content.assemble((digits, "bold"), (" · ".join(asides), "$text-muted"))

    def prompt(self) -> Paragraph:
        """What to do next."""
        turn = self.turn
        if self.cursor and self._choosing:
            return Paragraph(Content(self._chosen_text(self.cursor)))
        if self._choosing and turn.note:
            return Paragraph(Content.styled(turn.note, "$text-primary"))
        if self.coaching.guessed_roll:
            return Paragraph(
                Content(_("This tip is for a last roll: t gives one for an earlier roll."))
            )
        if self._column != turn.seat:
            name = self.players[self._column].name
            return Paragraph(Content(_("Writing for {name}: pick a box.", name=name)))
        text = Content(turn.prompt)
        if turn.call != turn.who and not turn.rolls_made:
            text = Content.assemble((f"{turn.call}! ", "bold $text-primary"), text)
        elif self.size_class == "-narrow" and self.table.shared and not turn.mine:
            owner = _("This is the card of {name}.", name=self.players[turn.seat].name)
            text = Content.assemble(text, (f"\n{owner}", "$text-muted"))
        return Paragraph(text, _ROUTINE)

    def paragraphs(self) -> Iterator[Paragraph]:
        turn, tumbling = self.turn, self.animation.tumbling
        if self.size_class != "-narrow":
            yield Paragraph(Content(" "), _GAP)
        if tumbling and turn.mine:  # a prompt would give the roll away
            yield Paragraph(Content(" "))
        else:
            yield Paragraph(self.notice) if self.notice else self.prompt()
        if (tip := self.coaching.tip) and not tumbling:
            line = Content.styled(f"★ {tip.line}", "bold $text-accent")
            more = Content.assemble(
                line, ("   t ", "bold $text-primary"), (_("why"), "$text-muted")
            )
            yield Paragraph(more if more.cell_length <= self.notes.size.width else line, _URGENT)
        if (share := self._solving()) is not None:
            yield Paragraph(solving_text(share), _URGENT)
        if self._has_dice and five_alike(turn.dice) and self.rules.has_yahtzee_box and not tumbling:
            cheer = f"✦ · ★  {box_label(self.rules, YAHTZEE).upper()}!  ★ · ✦"
            yield Paragraph(Content.styled(cheer, "bold $text-primary"), _NEWS)
        for text, urgent in self.notice_texts():
            yield Paragraph(text, _URGENT if urgent else _ROUTINE)
        if self.news.stakes:
            yield Paragraph(Content.styled(self.news.stakes, "bold $text-primary"), _NEWS)
        for entry in reversed(() if tip else self.news.entries):
            style = "$text-primary" if entry.special else "$text-muted"
            yield Paragraph(Content.styled(entry.text, style), _LATEST)

    def _chosen_text(self, box: Box) -> str:
        """What entering the dice in `box` would do, and what it needs if they do not fit."""
        points = self.turn.points[box]
        text = _(
            "Enter, or {letter} again, puts {points} in {box}.",
            letter=box_letter(self.rules, box),
            points=points,
            box=box_label(self.rules, box),
        )
        if points:
            return text
        need = what_it_needs(self.rules, box)
        return f"{need} {text}" if self.notes.holds(Content(f"{need} {text}")) else text

    def _show_margins(self) -> None:
        """The footer and the list of turns, for which no key should wait."""
        self._look_at_table()
        if self.table.game:
            self.footer.fade(self.idle_keys())
            if self.size_class == "-large":
                self.log_of_turns.rows = turn_rows(self.game, self.players)

    def _solving(self) -> float | None:
        """How far the solution is, while a tip or a computer player may be waiting for it."""
        if self._progress_timer:
            self._progress_timer.stop()
        solutions, needed = self.app.solutions, self.coaching.tip_pending or self.game.computer
        if not needed or solutions.ready(self.rules):
            return None
        self._progress_timer = self.set_timer(PROGRESS_SECONDS, self.queued(self.redraw))
        return solutions.progress(self.rules)

    def idle_keys(self) -> set[str]:
        turn, real_dice = self.turn, self.game.setup.real_dice
        offered = {
            "number": turn.can_hold,
            "letter": self._choosing or real_dice,
            "tip": turn.tip and self._has_dice,
            "undo": turn.undo,
            "correct": real_dice and self.game.turns,
            "next_column": len(self._writable_seats()) > 1,
        }
        return {action for action, is_open in offered.items() if not is_open}

    # Following the table

    def on_mount(self) -> None:
        self.call_after_refresh(self.queued(self._begin))

    def changed(self, before: Table) -> None:
        """Changes can come faster than they are heard of, so this goes by what it last saw."""
        seen, self._seen = self._seen, self.table
        if (game := self.table.game) and seen.game:
            self._look_at_table()
            if len(game.seats) != len(seen.game.seats):
                self.refresh_bindings()
            self._start_animation(seen, game, seen.game)
            if (undone := taken_back(seen, self.table)) and not self.turn.note:
                self.notice = Content.styled(undone, "$text-success")
            if self.table.shared and self.table.awaited == self.controller.device != seen.awaited:
                self.app.bell()
        self.redraw()
        if self._tip_once_allowed and self.table.tips_on:
            self._tip_once_allowed = False
            self.action_tip()
        if isinstance(top := self.app.screen, Page) and top is not self:
            top.queued(top.update_top)()  # it says when the table waits for this device

    def _look_at_table(self) -> None:
        """Work out the views, and drop a choice that the game has left behind."""
        table, game = self.table, self.table.game
        if not game or table is self._viewed:
            return
        before, self._viewed = self._viewed, table
        self.turn = turn_view(self.viewpoint, keys=True)
        if not before or _between_turns(before) != _between_turns(table):
            self.news, self.players = news(table), contestants(self.viewpoint, game)
        if self._turn_of != (game.seat, len(game.turns)):
            self._turn_of = game.seat, len(game.turns)
            self.cursor = self.notice = self._chosen_seat = None
        allowed = self.turn.points if self._choosing else game.cards[self._column].open_boxes
        if self.cursor not in allowed:  # real dice can be retyped, and boxes corrected, beneath it
            self.cursor = None

    def _start_animation(self, seen: Table, game: Game, before: Game) -> None:
        typed = self.turn.real_dice and seen.step != self.table.step
        watched = self.app.settings.pace in _ANIMATED_PACES and not self.table.hurried
        if len(game.moves) > len(before.moves) and isinstance(move := game.moves[-1], Roll):
            self.cursor = None
            if not game.computer or watched:
                self.animation.tumble(move)
        elif seen.hurried and game.turns and not game.computer:
            self.animation.sweep(game.turns[-1].dice)  # which a second tap of Space only ends
        elif typed and self._has_dice and five_alike(self.turn.dice):
            self.animation.cheer()

    def _begin(self) -> None:
        """After the first frame. The read also finds a damaged or newer database in time."""
        self._begun = True
        self.controller.start()
        with self.storage_faults():
            if self.app.store.is_replay(self.record):
                self.tell(_("A replay: only the first attempt is ranked."))
        if damaged := self.app.games.passed_over:
            self.app.games.passed_over = None
            self.complain(say(damaged))
        self.redraw()

    @property
    def _has_dice(self) -> bool:
        return BLANK not in self.turn.dice

    @property
    def _choosing(self) -> bool:
        """Whether the viewer has dice for which to pick a box."""
        return self.turn.mine and self._has_dice and self._column == self.turn.seat

    @property
    def _column(self) -> int:
        """The seat that a box's letter is for: with real dice, any that this device may write."""
        if self._chosen_seat is not None:
            return self._chosen_seat
        if self.turn.mine or self.game.computer:
            return self.turn.seat
        return next(iter(self._writable_seats()), self.turn.seat)

    def _writable_seats(self) -> list[int]:
        cards = self.game.cards if self.game.setup.real_dice else ()
        writes = (
            actions.Write(seat, box)
            for seat, card in enumerate(cards)
            for box in card.allowed_boxes[:1]
        )
        return [write.seat for write in writes if self.controller.may(write)]

    @property
    def _by_points(self) -> bool:
        """Whether a box is filled by asking for its points, and not from the dice on show."""
        if self._column != self.turn.seat:
            return True
        return self.turn.mine and self.turn.real_dice and self.turn.dice == NOTHING_TYPED

    # Keys and clicks

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Around each key and click: it ends an animation, and a refusal becomes the notice."""
        self._cut_short, self.notice, table = self.animation.running, None, self.table
        self.animation.stop()
        self._look_at_table()
        with super().acting():
            try:
                yield
            except IllegalMove as refusal:
                self.refuse(say(refusal))
        if self.table is table:  # or else the change is on its way, and redraws
            self.queued(self.redraw)()

    def refuse(self, text: str) -> None:
        self.say(Content.styled(text, "$text-error"))

    def say(self, text: Content) -> None:
        """As the notice; or above the board, if the notes have no room for it."""
        if self.notes.holds(text):
            self.notice = text
            self.redraw()
        else:
            self.tell(text.plain)

    def on_key(self) -> None:
        if self.animation.running:
            self.animation.stop()
            self.redraw()

    async def on_standings_clicked(self) -> None:
        await self.run_action("players")

    def on_dice_row_clicked(self, message: DiceRow.Clicked) -> None:
        with self.acting():
            action = actions.EraseFace if self.turn.real_dice else actions.ToggleHold
            self.send(action(message.position))

    def on_scorecard_box_clicked(self, message: Scorecard.BoxClicked) -> None:
        with self.acting():
            self._write_ahead()
            seat, box = self._column if message.seat is None else message.seat, message.box
            filled = box in self.game.cards[seat].filled
            if self.game.setup.real_dice and (filled or seat != self._column):
                self.open_cell(seat, box)
            elif seat != self._column:
                self.refuse(_("That is the column of {name}.", name=self.players[seat].name))
            else:
                self.enter(box)

    def on_scorecard_figure_clicked(self, message: Scorecard.FigureClicked) -> None:
        with self.acting():
            self.say(Content(message.explanation))

    def enter(self, box: Box) -> None:
        if self._by_points:
            card = self.game.cards[self._column]
            if box == YAHTZEE and box in card.filled:
                raise IllegalMove(
                    "That box is filled. If you have five alike again, type the faces."
                )
            card.require_open(box)
            self.open_cell(self._column, box)
            return
        step = self.table.step  # an answer is only for the dice that were asked about
        press(
            self.app,
            enter_button(self.viewpoint, box),
            lambda action: self.send(action) if self.table.step == step else None,
        )

    def action_roll(self) -> None:
        if self.game.computer:
            if self.turn.main.action:
                self.send(actions.Hurry())
        elif not self._cut_short:  # a Roll that ended an animation was a double tap
            self.send(actions.RollDice())

    def action_number(self, number: int) -> None:
        if self.turn.real_dice:
            self._chosen_seat = None
            self.send(actions.TypeFace(number))
        elif number <= DICE_COUNT:
            self.send(actions.ToggleHold(self.dice.tray.order[number - 1]))

    def action_erase(self) -> None:
        if self.turn.real_dice:
            self.send(actions.EraseFace())

    def action_clear(self) -> None:
        if self.turn.real_dice:
            self.send(actions.ClearFaces())

    def _write_ahead(self) -> None:
        """Real dice need not wait for a computer: a box is then for the next person to play."""
        game = self.game
        if game.computer and self._chosen_seat is None:
            self._chosen_seat = min(self._writable_seats(), key=game.place_in_line, default=None)

    def action_letter(self, index: int) -> None:
        self._write_ahead()
        if index >= len(self.rules.boxes):
            raise IllegalMove("These rules have no such box.")
        box, chosen, self.cursor = self.rules.boxes[index], self.cursor, None
        if self._by_points or box == chosen:
            self.enter(box)
        else:
            check(*self.viewpoint, actions.Enter(box))
            self.cursor = box

    def action_enter_chosen(self) -> None:
        boxes = self._choosable()
        if self.cursor:
            self.enter(self.cursor)
        elif len(boxes) == 1:
            self.action_letter(self.rules.boxes.index(boxes[0]))
        else:
            self.refuse(_("Choose a box first, by its letter or with the arrows."))

    def action_next_box(self, step: int) -> None:
        boxes = self._choosable()
        at = boxes.index(self.cursor) + step if self.cursor in boxes else min(step, 0)
        self.cursor = boxes[at % len(boxes)]

    def action_other_section(self) -> None:
        def row(box: Box) -> int:
            return (UPPER_BOXES if box in UPPER_BOXES else self.rules.lower_boxes).index(box)

        boxes, start = self._choosable(), self.cursor or UPPER_BOXES[0]
        across = [box for box in boxes if (box in UPPER_BOXES) != (start in UPPER_BOXES)]
        self.cursor = min(across or boxes, key=lambda box: abs(row(box) - row(start)))

    def action_next_column(self) -> None:
        if seats := self._writable_seats():
            self._chosen_seat = next((seat for seat in seats if seat > self._column), seats[0])
            self.cursor = None

    def action_tip(self) -> None:
        button, turn = self.turn.tip, self.turn
        if button is None:
            self.refuse(why_not(self.viewpoint, actions.SeeTip()))
        elif not self._has_dice:
            self.refuse(_("A tip needs five dice to look at."))
        elif (tip := self.coaching.tip) and not self.coaching.guessed_roll:
            line = Content.styled(f"★ {tip.line}", "bold $text-accent")
            self.app.push_screen(Reading([line, *map(Content, tip.more)]))
        elif isinstance(button.action, actions.SetTips):
            press(self.app, button, self._allow_tips)
        elif turn.real_dice and self.rules.rolls > 1:
            rolls = range(1, self.rules.rolls + 1)
            self.choose(
                _("Which roll of the turn is this?"),
                {str(roll): _("Roll {number}", number=roll) for roll in rolls},
                lambda roll: self.ask_for_tip(self.rules.rolls - int(roll)),
            )
        elif button.question and not self.app.settings.tip_warning_seen:
            labels = {"n": _("No tip"), "y": _("Show the tip")}
            self.choose(button.question, labels, self._answer_warning)
        else:
            self.ask_for_tip(0 if turn.real_dice else turn.rolls_left)

    def ask_for_tip(self, rolls_left: int) -> None:
        self.coaching.ask(rolls_left)
        self.queued(self.redraw)()

    def _allow_tips(self, action: actions.Action) -> None:
        self._tip_once_allowed = True
        self.app.change_settings(tip_warning_seen=True)
        self.send(action)

    def _answer_warning(self, key: str) -> None:
        if key == "y":
            self.app.change_settings(tip_warning_seen=True)
            self.ask_for_tip(self.turn.rolls_left)

    def _choosable(self) -> list[Box]:
        """Raises IllegalMove, with the reason, if there is no box to choose."""
        if self._by_points:
            return list(self.game.cards[self._column].allowed_boxes)
        if not self._choosing:
            check(*self.viewpoint, actions.Enter(self.rules.boxes[0]))
        return list(self.turn.points)


def _between_turns(table: Table) -> object:
    """All that the news and the standings go by. No roll or hold changes it."""
    game = table.game
    assert game
    played = game.setup, game.turns, game.seat, game.rounds, game.players, game.contenders
    return played, table.people, table.present


def turn_rows(game: Game, players: tuple[Contestant, ...]) -> list[list[Content]]:
    """The latest turns, the last one first."""

    def row(turn: Turn) -> list[Content]:
        look = "$text-primary" if is_special(turn) else "$text-muted"
        player = players[turn.seat]
        return [
            Content.styled(str(turn.round), "$text-disabled"),
            Content.styled(player.name, f"${player_class(player.colour)}"),
            Content.styled(dice_text(tuple(sorted(turn.dice))), look),
            Content.styled(box_label(game.rules, turn.box), look),
            Content.styled(gain_text(turn), look),
        ]

    return [row(turn) for turn in game.turns[::-1][:_LOGGED_TURNS]]
