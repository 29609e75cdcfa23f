"""The first screen: Enter plays, and everything else is one key away."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Container, VerticalGroup
from textual.content import Content
from textual.widgets import Static

from yahtzee_tui.engine import Level, Player
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.play.games import lobby_for
from yahtzee_tui.play.names import names_at
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.setup.logo import Logo
from yahtzee_tui.ui.screens.setup.starting import start_game
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.views.faults import fault_text
from yahtzee_tui.views.names import shortened
from yahtzee_tui.views.words import game_name, round_text, rules_name, series_length_text

_FIRST_OPPONENT = Player("", Level.MEDIUM)
_ROOM_FOR_NAMES = 30  # with their commas


class SetupScreen(Page):
    """The screens behind it are imported when they are opened, to keep the first frame early."""

    CSS_PATH = "../../setup.tcss"
    BINDINGS: ClassVar = [
        Binding("enter", "play", N_("play")),
        Binding("tab,p", "change", N_("players"), tooltip=N_("Players and rules")),
        Binding("plus,a", "add", N_("Add a player"), show=False),
        Binding("1", "alone", N_("Alone"), show=False),
        Binding("2", "computer", N_("Against the computer"), show=False),
        Binding("3", "people", N_("With people here"), show=False),
        Binding("c", "continue", N_("Continue the latest unfinished game"), show=False),
        Binding("w", "waiting", N_("Choose among the unfinished games."), show=False),
        Binding("d", "daily", N_("Daily game"), show=False),
        Binding("h", "host", N_("Host a table for phones and other computers."), show=False),
        Binding("l", "learn", N_("Learn"), show=False),
        Binding("g", "guide", N_("A guided first game"), show=False),
        Binding("r", "records", N_("Records"), show=False),
        Binding("s", "settings", N_("Settings"), show=False),
        Binding("down,right", "app.focus_next"),
        Binding("up,left", "app.focus_previous"),
        Binding("escape", "back"),
    ]

    def __init__(self, continuing: bool = False) -> None:
        super().__init__()
        self._continuing = continuing
        self._to_continue: Controller | None = None
        self._others_wait = self._is_new = self._stale = False

    def compose_body(self) -> ComposeResult:
        with VerticalGroup(id="menu"):
            yield Logo()
            with Container(id="main"):
                yield Button(_("Play"), "play", id="start")
                yield _button("c", _("Continue"), "continue")
            yield Center(Button("", "change", id="change"))
            with Container(id="usual"):
                yield _button("1", _("Alone"), "alone")
                yield _button("2", _("Against the computer"), "computer")
                yield _button("3", _("With people here"), "people")
            with Container(id="others"):
                yield _button("d", _("Daily game"), "daily")
                yield _button("h", _("Host"), "host")
                yield _button("w", _("Unfinished"), "waiting")
                yield _button("l", _("Learn"), "learn")
                yield _button("r", _("Records"), "records")
                yield _button("s", _("Settings"), "settings")
            yield Static(id="about")
            yield Center(_button("g", _("New to Yahtzee? Play a guided game"), "guide"))

    def on_mount(self) -> None:
        self._look_for_games()
        self._show()
        self.action_back()

    def on_screen_suspend(self) -> None:
        self._stale = True

    def on_screen_resume(self) -> None:
        if self._stale:
            self._look_for_games()
            self._show()

    async def recompose(self) -> None:
        await super().recompose()
        self._show()

    def on_descendant_focus(self) -> None:
        self.query_one("#about", Static).update(Content(self._about()), layout=False)

    def action_back(self) -> None:
        going_on = self._continuing and self._to_continue
        self.set_focus(self.query_one("#continue" if going_on else "#start"))

    def action_play(self) -> None:
        start_game(self, self.app.settings.players)

    def action_alone(self) -> None:
        self._play_with()

    def action_computer(self) -> None:
        computers = [player for player in self.app.settings.players if player.bot]
        self._play_with(computers[0] if computers else _FIRST_OPPONENT)

    async def action_people(self) -> None:
        people = self._people
        if len(people) == 1:
            people.append(Player(""))
        nameless = (seat for seat, player in enumerate(people) if not player.name)
        await self._open_form(people, next(nameless, 0))

    async def action_change(self) -> None:
        await self._open_form(list(self.app.settings.players))

    async def action_add(self) -> None:
        await self.action_change()
        await self.app.screen.run_action("add")

    def action_continue(self) -> None:
        if controller := self.app.games.to_continue():
            self.app.sit_at(controller)
        else:
            self.tell(_("No unfinished game is waiting."))

    def action_daily(self) -> None:
        self.app.sit_at(self.app.games.daily(self._daily_player))

    async def action_waiting(self) -> None:
        await self.app.open("records", "waiting")

    async def action_settings(self) -> None:
        from yahtzee_tui.ui.screens.setup.settings import SettingsScreen

        await self.app.push_screen(SettingsScreen())

    def action_host(self) -> None:
        self.app.sit_at(self.app.games.open(lobby_for(self.app.settings)))

    def action_learn(self) -> None:
        self.app.open("learn")

    def action_guide(self) -> None:
        self.app.open("guide")

    def action_records(self) -> None:
        self.app.open("records")

    @property
    def _focus(self) -> str:
        return (self.focused and self.focused.id) or "start"

    @property
    def _people(self) -> list[Player]:
        return [player for player in self.app.settings.players if not player.bot] or [Player("")]

    @property
    def _daily_player(self) -> str:
        return daily_player(self.app.settings.players, self.app.store)

    def _play_with(self, *computers: Player) -> None:
        first, *others = self._people
        if not others:  # a quick game must not cost a family its list of names
            self.app.change_settings(players=(first, *computers))
        start_game(self, (first, *computers), always_roll=True)

    async def _open_form(self, players: list[Player], first_seat: int = 0) -> None:
        from yahtzee_tui.ui.screens.setup.new_game import NewGameScreen

        self._continuing = False  # so that Enter plays afterwards
        self.action_back()
        await self.app.push_screen(NewGameScreen(players, first_seat))

    def _look_for_games(self) -> None:
        games, store = self.app.games, self.app.store
        self._to_continue, self._others_wait, self._is_new = None, False, False
        self._stale = False
        with self.storage_faults():
            self._is_new = not self.app.settings.guide_offered and not store.count()
            waiting = store.count(unfinished_only=True)
            self._others_wait = waiting > 0
            self._to_continue = offered = games.to_continue()
            if offered and offered.game_id is not None:
                self._others_wait = waiting > 1
            if games.passed_over:
                self.complain(fault_text(games.passed_over))

    def _show(self) -> None:
        self.query_one("#continue").display = self._to_continue is not None
        self.query_one("#waiting").display = self._others_wait
        self.query_one("#guide").display = self._is_new
        self.query_one("#change", Button).label = Content.assemble(
            ("tab ", "bold"), _("Change: {game}", game=self._plan())
        )
        if not (self.focused and self.focused.display):
            self.action_back()
        self.on_descendant_focus()

    def _plan(self) -> str:
        """The game that Play starts."""
        settings = self.app.settings
        players = names_at(lobby_for(settings)).values()
        parts = [", ".join(players), rules_name(settings.rules)]
        if settings.best_of and len(players) > 1:
            parts.append(series_length_text(settings.best_of))
        if settings.real_dice:
            parts.insert(0, _("Real dice"))  # which a short line must not cut off
        return " · ".join(parts)

    def _about(self) -> str:
        """A line on the button that has the focus; or else on the game that can be continued."""
        if self._focus == "daily":
            return _("The same dice for everyone today. {name} plays.", name=self._daily_player)
        if self._to_continue and self._focus in {"start", "continue"}:
            return _waiting_text(self._to_continue)
        return {
            "change": _("Names, computer players, rules, a series, real dice."),
            "host": _("Host a table for phones and other computers."),
            "waiting": _("Choose among the unfinished games."),
            "learn": _("A guided game, your own errors, and practice."),
            "records": _("High scores, past games and statistics."),
        }.get(self._focus, "")


def _button(key: str, label: str, action: str) -> Button:
    return Button(label, action, key=key, id=action)


def _waiting_text(controller: Controller) -> str:
    game = controller.table.record.game
    where = _("Series") if game.finished else round_text(game.rules, game.round)
    names = ", ".join(
        shortened(tuple(each.name for each in game.players), _ROOM_FOR_NAMES // len(game.players))
    )
    rules = game_name(game.rules, controller.table.record.daily)
    return _("To continue: {game}", game=" · ".join([where, names, rules]))
