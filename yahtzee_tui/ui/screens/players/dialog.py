"""The players of a game in progress: who leaves, comes back, joins, or gets another name."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList, Static

from yahtzee_tui.engine import BadInput, ComeBack, End, IllegalMove, Join, Leave, Level, Player
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play import effects
from yahtzee_tui.play.controller import Controller, Event, Refused
from yahtzee_tui.play.intents import RecordIntent, Rename
from yahtzee_tui.play.names import level_name, with_default_names
from yahtzee_tui.play.roles import check_at_shared_table
from yahtzee_tui.play.view import View
from yahtzee_tui.ui.navigation import OpenHost
from yahtzee_tui.ui.screens.dialog import Dialog, confirm
from yahtzee_tui.ui.screens.naming import NameDialog
from yahtzee_tui.ui.screens.players.people import likeliest_seat, news_between, rows
from yahtzee_tui.ui.widgets.controls import Button

_FOR_THE_CHOSEN = [
    Binding("b", "ask('come_back')", N_("Comes back"), id="come_back"),
    Binding("c", "ask('stand_in')", N_("Leaves: the computer plays on"), id="stand_in"),
    Binding("l", "ask('leave')", N_("Leaves: the turns are dropped"), id="leave"),
    Binding("r", "rename", N_("Correct the name")),
]
_FOR_THE_GAME = [
    Binding("j", "join", N_("Someone joins")),
    Binding("plus", "invite", N_("Invite, seat or remove…"), key_display="+"),
    Binding("a", "ask('add_computer')", N_("A computer player joins"), id="add_computer"),
    Binding("v", "level", N_("The computer’s level: {level}")),
    Binding("e", "end", N_("End the game now")),
]


class PlayersDialog(Dialog[None]):
    """It offers what the table would accept, and closes once the table has done it."""

    CSS_PATH = "../../setup.tcss"
    AUTO_FOCUS = "#people"
    BINDINGS: ClassVar = [
        *_FOR_THE_CHOSEN,
        *_FOR_THE_GAME,
        *(Binding(str(seat + 1), f"choose({seat})") for seat in range(MAX_PLAYERS)),
        Binding("p", "dismiss"),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._seat = likeliest_seat(controller.view)
        self._level = Level.MEDIUM
        self._asked_at: View | None = None
        """The view when an intent was sent that has had no answer yet."""

    def compose_body(self) -> ComposeResult:
        self._list = OptionList(id="people", classes="coloured", compact=True)
        yield self._list
        for group, bindings in (("chosen", _FOR_THE_CHOSEN), ("game", _FOR_THE_GAME)):
            buttons = (Button("", each.action, id=each.key) for each in bindings)
            yield VerticalGroup(*buttons, id=group, classes="menu")
        yield Static(id="refusal", classes="bad")
        yield HorizontalGroup(Button(_("Close"), "dismiss", key="esc"), id="closing")

    def on_mount(self) -> None:
        self.query_one(".dialog").border_title = Content(_("Players"))
        self._unwatch = self.controller.watch(self.queued(self._hear))
        self._redraw()

    def on_screen_suspend(self) -> None:
        """A name or a question takes its place, rather than lying across it."""
        self.query(".dialog").set(visible=False)

    def on_screen_resume(self) -> None:
        self.query(".dialog").set(visible=True)
        self.set_focus(self._list)

    def on_unmount(self) -> None:
        self._unwatch()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._is_open(str(parameters[0]) if action == "ask" else action)

    def on_option_list_option_highlighted(self) -> None:
        self.action_choose(self._list.highlighted or 0)

    def on_option_list_option_selected(self) -> None:
        self.action_choose(self._list.highlighted or 0)
        self.focus_next()

    def action_choose(self, seat: int) -> None:
        if seat < len(self._view.game.seats):
            self._seat = seat
            self._redraw()

    def action_ask(self, wish: str) -> None:
        self._send(self._intents()[wish])

    def action_level(self) -> None:
        levels = list(Level)
        self._level = levels[(levels.index(self._level) + 1) % len(levels)]
        self._redraw()

    def action_join(self) -> None:
        prompt = _("Who joins? They play the missed turns first.")
        self._ask_name(prompt, self._newcomer(None).name, lambda name: Join(Player(name)))

    def action_rename(self) -> None:
        prompt = _("The name, for this game only:")
        self._ask_name(prompt, self._player.name, partial(Rename, self._seat))

    def action_invite(self) -> None:
        self.dismiss(None)
        self.app.post_message(OpenHost())

    def action_end(self) -> None:
        text = _("End the game now? It stays in the history, without a winner.")
        confirm(self.app, text, no=_("Keep playing"), yes=_("End it"), then=self._end)

    @property
    def _view(self) -> View:
        return self.controller.view

    @property
    def _player(self) -> Player:
        return self._view.game.players[self._seat]

    def _is_open(self, wish: str) -> bool:
        view = self._view
        match wish:
            case "level":
                return self._is_open("stand_in") or self._is_open("add_computer")
            case "join":  # at a shared table, people come by its link
                return not view.shared and self._is_open("add_computer")
            case "invite":
                return view.shared
            case "stand_in" if self._player.bot:
                return False
        return wish not in self._intents() or _would_accept(view, self._intents()[wish])

    def _intents(self) -> dict[str, RecordIntent]:
        return {
            "come_back": ComeBack(self._seat),
            "stand_in": Leave(self._seat, self._level),
            "leave": Leave(self._seat),
            "rename": Rename(self._seat, self._player.name),
            "add_computer": Join(self._newcomer(self._level)),
            "end": End(),
        }

    def _newcomer(self, bot: Level | None) -> Player:
        return with_default_names([*self._view.game.players, Player("", bot)])[-1]

    def _send(self, intent: RecordIntent) -> None:
        self._asked_at = self._view
        self.controller.send(intent)

    def _hear(self, event: Event) -> None:
        if isinstance(event, Refused):
            self._asked_at = None
            refusal = self.query_one("#refusal", Static)
            refusal.update(Content(event.text))
            refusal.display = True
        elif self._asked_at and (news := news_between(self._asked_at, event.view)):
            self._asked_at = None
            self.notify(news, markup=False)
            if self.is_active:
                self.dismiss(None)
        else:
            self._redraw()

    def _redraw(self) -> None:
        self._seat = min(self._seat, len(self._view.game.seats) - 1)
        with self._list.prevent(OptionList.OptionHighlighted):
            self._list.set_options(rows(self._view, self._seat))
            self._list.highlighted = self._seat
        for binding in (*_FOR_THE_CHOSEN, *_FOR_THE_GAME):
            button = self.query_one(f"#{binding.key}", Button)
            label = _(binding.description, level=level_name(self._level))
            button.label = Content.assemble(
                (f"{binding.key_display or binding.key} ", "bold"), label
            )
            button.display = self._is_open(binding.id or binding.action)
        self.query_one("#chosen").border_title = Content(self._player.name).pad(1, 1)
        if self.focused and not self.focused.display:
            self.set_focus(self._list)

    def _ask_name(self, prompt: str, offered: str, intent: Callable[[str], RecordIntent]) -> None:
        def check(name: str) -> None:
            with suppress(IllegalMove):  # no fault of the name's: the table will say what it is
                effects.applied(self._view.record, intent(name))

        def send(name: str | None) -> None:
            if name and intent(name) != Rename(self._seat, self._player.name):
                self._send(intent(name))

        self.app.push_screen(NameDialog(prompt, offered, check), send)

    def _end(self) -> None:
        self.dismiss(None)
        self.controller.send(End())


def _would_accept(view: View, intent: RecordIntent) -> bool:
    try:
        if view.shared:
            check_at_shared_table(view.game, intent, view.role)
        effects.applied(view.record, intent)
    except (IllegalMove, BadInput):
        return False
    return True
