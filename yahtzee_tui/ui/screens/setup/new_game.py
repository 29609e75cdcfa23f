"""Who plays the next game, and by which rules."""

from collections.abc import Sequence
from itertools import dropwhile, islice
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Input, Select, Static

from yahtzee_tui.engine import Level, Player
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, MAX_PLAYERS, clean_name
from yahtzee_tui.engine.series import SERIES_LENGTHS
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.names import level_name, with_default_names
from yahtzee_tui.storage.rule_files import list_rule_files
from yahtzee_tui.ui.screens.page import Form, FormPage
from yahtzee_tui.ui.screens.setup.rule_editor import RuleEditorScreen, rule_set_labels
from yahtzee_tui.ui.screens.setup.starting import start_game
from yahtzee_tui.ui.widgets.controls import Button, Chooser, Field, NameInput, Toggle
from yahtzee_tui.views.rule_files import rule_file_text
from yahtzee_tui.views.rule_summary import rules_summary
from yahtzee_tui.views.words import series_length_text

_MOST_COMPLAINTS = 3

_KINDS: dict[Level | None, str] = {
    None: N_("A person, or a computer player from easy to champion."),
    Level.EASY: N_("Plays like a beginner."),
    Level.MEDIUM: N_("Plays by common sense."),
    Level.HARD: N_("Plays well, with a slip now and then."),
    Level.EXPERT: N_("Makes the most points that can be expected."),
    Level.CHAMPION: N_("Plays to win, and takes risks when it is behind."),
}
_ABOUT = {
    "edit": N_("Make your own rules"),
    "best_of": N_("Several games, with a winner at the end."),
    "real_dice": N_("You roll at the table and type the faces; the program keeps the score."),
}


class Seat(HorizontalGroup):
    def __init__(self, at: int, player: Player) -> None:
        super().__init__()
        kinds = {kind: level_name(kind) if kind else _("Person") for kind in _KINDS}
        self.at = at
        self.input = NameInput(player.name, MAX_NAME_LENGTH)
        self.kind = Chooser(kinds, player.bot)

    def compose(self) -> ComposeResult:
        yield self.input
        yield self.kind
        yield Button("↑", f"move({self.at}, -1)", classes="up")
        yield Button("↓", f"move({self.at}, 1)", classes="down")
        yield Button("×", f"drop({self.at})")


class NewGameScreen(FormPage):
    """The players are remembered on leaving it, and everything else at once."""

    CSS_PATH = "../../setup.tcss"
    HEADING = N_("Players and rules")
    BINDINGS: ClassVar = [
        Binding("plus,a", "add", N_("add"), tooltip=N_("Add a player")),
        Binding("e", "edit", N_("own rules"), tooltip=N_("Make your own rules")),
        Binding(
            "down", "next_control(1)", N_("next"), key_display="↑↓", tooltip=N_("Next control")
        ),
        Binding("up", "next_control(-1)"),
    ]

    def __init__(self, players: Sequence[Player], first_seat: int = 0) -> None:
        super().__init__()
        self._players, self._first_seat = list(players), first_seat
        self._folder = list_rule_files()

    def compose_body(self) -> ComposeResult:
        settings = self.app.settings
        lengths = {count: series_length_text(count) for count in (None, *SERIES_LENGTHS)}
        rule_sets = rule_set_labels(self._folder, self.rules)
        self._seats = [Seat(at, player) for at, player in enumerate(self._players)]
        with Form(id="page"):
            with VerticalGroup(id="seats"):
                yield from self._seats
                yield Button(_("Add a player"), "add", key="+", id="add")
            yield Field(
                _("Rules"),
                Chooser(rule_sets, self.rules, id="rules"),
                Button(_("Edit"), "edit", key="e", id="edit"),
            )
            yield Field(_("Games"), Chooser(lengths, settings.best_of, id="best_of"))
            yield Toggle(_("Real dice"), settings.real_dice, id="real_dice")
            yield Static(id="about")
            yield HorizontalGroup(
                Button(_("Play"), "play", primary=True, id="start"), classes="buttons"
            )

    def on_mount(self) -> None:
        self._show_seats()
        self.set_focus(self._seats[self._first_seat].input)
        for error in self._folder.bad_files[:_MOST_COMPLAINTS]:
            self.complain(rule_file_text(error))

    def on_descendant_focus(self) -> None:
        self.query_one("#about", Static).update(Content(self._about()))

    @on(Input.Changed)
    @on(Select.Changed, "Seat Chooser")
    def _seat_changed(self) -> None:
        self._players = [
            Player(clean_name(seat.input.value), seat.kind.selection) for seat in self._seats
        ]
        self._show_seats()

    @on(Select.Changed, "#rules, #best_of")
    @on(Toggle.Changed)
    def _option_changed(self, message: Select.Changed | Toggle.Changed) -> None:
        self.app.change_settings(**{str(message.control.id): message.value})
        self.on_descendant_focus()

    @on(Input.Submitted)
    def action_submit(self) -> None:
        """Enter in a name goes on to the next person who has none, and plays after the last."""
        if waiting := self._next_nameless():
            self.set_focus(waiting.input)
        else:
            self.action_play()

    def action_next_control(self, step: int) -> None:
        """Up and Down go from name to name, past the controls beside them."""
        names = [seat.input for seat in self._seats]
        at = names.index(self.focused) + step if isinstance(self.focused, NameInput) else -1
        if 0 <= at < len(names):
            self.set_focus(names[at])
        elif step > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_play(self) -> None:
        self._remember_players()
        start_game(self, self._players)

    def action_back(self) -> None:
        """In a name letters are text, so the first Esc only leaves it."""
        if isinstance(self.focused, Input):
            self.set_focus(self.query_one("#start"))
        else:
            self._remember_players()
            self.dismiss()

    async def action_add(self) -> None:
        if len(self._players) == MAX_PLAYERS:
            self.complain(
                _(
                    "A game takes 1 to {most} players, not {count}.",
                    most=MAX_PLAYERS,
                    count=MAX_PLAYERS + 1,
                )
            )
            return
        seat = Seat(len(self._seats), Player(""))
        await self.query_one("#seats").mount(seat, before="#add")
        self._seats.append(seat)
        self._seat([*self._players, Player("")])
        self.set_focus(seat.input)

    def action_move(self, at: int, step: int) -> None:
        """Past one end is the other."""
        players, to = list(self._players), (at + step) % len(self._players)
        players.insert(to, players.pop(at))
        self._seat(players)
        self.set_focus(self._seats[to].query_one(".up" if step < 0 else ".down"))

    def action_drop(self, at: int) -> None:
        self.set_focus(self.query_one("#start"))
        self._seats.pop().remove()  # not awaited: this may run in one of its own buttons
        self._seat(self._players[:at] + self._players[at + 1 :])

    async def action_edit(self) -> None:
        self._remember_players()
        await self.app.push_screen(RuleEditorScreen(self.rules))

    async def on_screen_resume(self) -> None:
        if self.query_one("#rules", Chooser).value != self.rules:  # the editor has saved new ones
            self._folder = list_rule_files()
            await self.recompose()
            self._show_seats()
            self.set_focus(self.query_one("#start"))

    def _next_nameless(self) -> Seat | None:
        """Below the name that has the focus."""
        below = dropwhile(lambda seat: seat.input is not self.focused, self._seats)
        people = (seat for seat in islice(below, 1, None) if not seat.kind.selection)
        return next((seat for seat in people if not clean_name(seat.input.value)), None)

    def _remember_players(self) -> None:
        self.app.change_settings(players=tuple(self._players))

    def _seat(self, players: list[Player]) -> None:
        self._players = players
        for seat, player in zip(self._seats, players, strict=True):
            seat.input.value, seat.kind.value = player.name, player.bot
        self._show_seats()

    def _show_seats(self) -> None:
        several = len(self._players) > 1
        for seat, player in zip(self._seats, with_default_names(self._players), strict=True):
            seat.input.placeholder = player.name
            seat.set_class(not several, "-only")
        self.query_one("#add").display = len(self._players) < MAX_PLAYERS
        self.query_one("#best_of").disabled = not several
        self.on_descendant_focus()

    def _about(self) -> str:
        """What the control with the focus does; or else the rules."""
        for seat in self._seats:
            if self.focused is seat.input:
                return self._about_name(seat)
            if self.focused is seat.kind:
                return _(_KINDS[seat.kind.selection])
        about = _ABOUT.get(self.focused.id) if self.focused and self.focused.id else None
        return _(about) if about else rules_summary(self.rules)

    def _about_name(self, seat: Seat) -> str:
        if len(seat.input.value) == MAX_NAME_LENGTH:
            return _("A name has {most} characters at most.", most=MAX_NAME_LENGTH)
        if seat.input.value and seat is self._seats[-1] and len(self._seats) < MAX_PLAYERS:
            return _("Enter starts the game. For one more player, use the button below.")
        return _("Type a name, or leave the one that is offered.")
