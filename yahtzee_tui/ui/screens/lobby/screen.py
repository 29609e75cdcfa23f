"""The lobby. Once the game has begun it still has the link, and seats or removes people."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from yahtzee_tui.engine import RULE_SETS, Join, Level, Player, RuleSet
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.series import SERIES_LENGTHS
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.net.protocol import ChooseRules, ChooseSeries, Remove, Request, Start
from yahtzee_tui.play.intents import Rename
from yahtzee_tui.play.names import level_name
from yahtzee_tui.storage.rule_files import list_rule_files
from yahtzee_tui.ui.navigation import OpenSetup
from yahtzee_tui.ui.screens.lobby import notes
from yahtzee_tui.ui.screens.lobby.pick import Pick
from yahtzee_tui.ui.screens.lobby.qr import qr_code
from yahtzee_tui.ui.screens.naming import NameDialog
from yahtzee_tui.ui.screens.page import SMALLEST, Page
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.views.rule_files import rule_file_text
from yahtzee_tui.views.words import rules_name, series_length_text

_WIDEST = 110  # as in the stylesheet
_PEOPLE_WIDTH = 40
_BAR_LINES = 2


class LobbyScreen(Page):
    HEADING = N_("Play together")
    CSS_PATH = "../../setup.tcss"
    BINDINGS: ClassVar = [
        Binding("enter", "start", N_("start"), tooltip=N_("Start the game")),
        Binding("c", "code", N_("QR code"), tooltip=N_("Show the QR code alone, or hide it")),
        Binding("s", "seat", N_("seat"), tooltip=N_("Give a watcher a seat")),
        Binding("a", "add", N_("computer"), tooltip=N_("Add a computer player")),
        Binding("x,delete", "remove", N_("remove"), tooltip=N_("Remove someone from the table")),
        Binding("r", "rules", N_("rules"), tooltip=N_("Choose the rule set")),
        Binding("b", "series", N_("series"), tooltip=N_("Play a series, or single games")),
        Binding("n", "rename", N_("name"), tooltip=N_("Change your name")),
    ]

    def __init__(self, guest: Guest) -> None:
        super().__init__()
        self.guest = guest

    @property
    def rules(self) -> RuleSet:
        return self.guest.snapshot.rules

    def compose_body(self) -> ComposeResult:
        yield Static(Content(str(self.guest.link_to_share)), id="link")
        with Horizontal(id="lobby"):
            with VerticalScroll(id="about", can_focus=False):
                yield Static(Content(notes.invitation(self.guest)), classes="muted")
                yield Static(id="people", classes="panel")
                yield Static(id="next-step", classes="advice")
                with HorizontalGroup(classes="buttons"):
                    yield Button(_("Start"), "start", primary=True, focusable=False, id="start")
                    yield Button(_("Computer"), "add", key="a", focusable=False, id="add")
                    yield Button(_("Rules"), "rules", key="r", focusable=False, id="rules")
            yield Static(id="code")

    async def recompose(self) -> None:
        await super().recompose()
        self._redraw()
        self._place_code()

    def on_mount(self) -> None:
        self.guest.watchers.append(self._redraw)
        self.guest.refusal_watchers.append(self.complain)
        self._redraw()

    def on_unmount(self) -> None:
        self.guest.watchers.remove(self._redraw)
        self.guest.refusal_watchers.remove(self.complain)

    async def on_resize(self) -> None:
        self._place_code()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        snapshot = self.guest.snapshot
        host, record = snapshot.role.host, snapshot.record
        can_grow = len(snapshot.players) < MAX_PLAYERS and not (record and record.game.finished)
        allowed = {
            **dict.fromkeys(("start", "rules", "series"), host and not record),
            "add": host and can_grow,
            "seat": host and bool(snapshot.watchers),
            "remove": host and bool(self._removable()),
            "rename": bool(snapshot.role.seats),
            "code": not self.has_class("-code-beside"),
        }
        return allowed.get(action, True)

    def action_back(self) -> None:
        if self.has_class("-code-alone"):
            self.action_code()
        elif self.guest.snapshot.record:
            self.dismiss()
        else:
            self.post_message(OpenSetup())

    def action_start(self) -> None:
        self.guest.send(Start())

    def action_code(self) -> None:
        if not self._code(alone=True):
            self.tell(_("The QR code needs a larger window."))
            return
        self.toggle_class("-code-alone")
        self._place_code()

    def action_add(self) -> None:
        choices = [(level_name(level), Join(Player("", level))) for level in Level]
        self._pick(_("Add a computer player"), choices)

    def action_seat(self) -> None:
        choices = [(name, Join(Player(name))) for name in self.guest.snapshot.watchers]
        self._pick(_("Give a watcher a seat"), choices)

    def action_remove(self) -> None:
        choices = [(name, Remove(name)) for name in self._removable()]
        self._pick(_("Remove someone from the table"), choices)

    def action_rules(self) -> None:
        folder = list_rule_files()
        for error in folder.bad_files:
            self.complain(rule_file_text(error))
        known = list(dict.fromkeys([*RULE_SETS.values(), *folder.rule_sets.values(), self.rules]))
        choices = [(rules_name(rules), ChooseRules(rules)) for rules in known]
        self._pick(_("Choose the rule set"), choices, known.index(self.rules))

    def action_series(self) -> None:
        lengths = [None, *SERIES_LENGTHS]
        choices = [(series_length_text(length), ChooseSeries(length)) for length in lengths]
        now = lengths.index(self.guest.snapshot.best_of)
        self._pick(_("Play a series, or single games"), choices, now)

    def action_rename(self) -> None:
        snapshot = self.guest.snapshot
        name = "" if notes.is_nameless(snapshot) else snapshot.name
        self.app.push_screen(NameDialog(_("Your name"), name), self._rename)

    def _rename(self, name: str | None) -> None:
        if not name:
            return
        for seat in self.guest.snapshot.role.seats:
            self.guest.send(Rename(seat, name))
        self._remember_first_name(name)

    def _remember_first_name(self, name: str) -> None:
        """So that the next table, and the records, know the player by it."""
        first, *others = self.app.settings.players
        if not (first.bot or first.name):
            self.app.change_settings(players=(Player(name), *others))

    def _pick(self, title: str, choices: Sequence[tuple[str, Request]], first: int = 0) -> None:
        def send(request: Request | None) -> None:
            if request:
                self.guest.send(request)

        if choices:
            self.app.push_screen(Pick(title, choices, first), send)

    def _removable(self) -> list[str]:
        snapshot = self.guest.snapshot
        names = dict.fromkeys([*(player.name for player in snapshot.players), *snapshot.watchers])
        return [name for name in names if name != snapshot.name]

    def _redraw(self) -> None:
        for people in self.query("#people").results(Static):  # none while it is being recomposed
            people.update(notes.people(self.guest.snapshot))
            people.border_title = Content(notes.game_text(self.guest.snapshot))
            self.query_one("#next-step", Static).update(Content(notes.next_step(self.guest)))
            for button in self.query(Button):
                button.display = self.check_action(button.id or "", ())
            self.update_bars()

    def _code(self, alone: bool) -> Content | None:
        link = str(self.guest.link_to_share)
        width, height = (
            min(max(self.app.size.width, SMALLEST.width), _WIDEST),
            self.app.size.height - _BAR_LINES,
        )
        if not alone:
            link_lines = 1 + ceil(len(link) / (width - 2))
            width, height = width - _PEOPLE_WIDTH, height - link_lines
        return qr_code(link, self.app, width, height)

    def _place_code(self) -> None:
        """Beside the players where there is room; in a small window, alone and on request."""
        beside = self._code(alone=False)
        alone = self._code(alone=True) if self.has_class("-code-alone") and not beside else None
        self.update_classes({"-code-beside": bool(beside), "-code-alone": bool(alone)})
        self.query_one("#code", Static).update(beside or alone or "")
        self.update_bars()
