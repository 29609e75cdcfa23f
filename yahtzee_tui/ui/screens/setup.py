"""The first screen: Enter plays, and everything else is one key away."""

from dataclasses import replace
from typing import Any, ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Container, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from yahtzee_tui.engine import BadInput, Level, Player
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.rule_description import rules_to_json
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.play import actions, effects
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.play.games import lobby_for
from yahtzee_tui.play.names import level_name, names_at
from yahtzee_tui.play.table import Table
from yahtzee_tui.ui.screens.dialog import Prompt
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.pick import Item, Pick
from yahtzee_tui.ui.shell import shell_of
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.views.names import shortened
from yahtzee_tui.views.words import game_name, round_text, rules_name, series_length_text

_ROOM_FOR_NAMES = 30  # with their commas
_LEVELS = {
    Level.EASY: N_("Plays like a beginner."),
    Level.MEDIUM: N_("Plays by common sense."),
    Level.HARD: N_("Plays well, with a slip now and then."),
    Level.EXPERT: N_("Makes the most points that can be expected."),
    Level.CHAMPION: N_("Plays to win, and takes risks when it is behind."),
}
_WORD = "YAHTZEE"
_STROKES = (
    "▀▄ ▄▀|▄▀▀▀▄|█   █|▀▀█▀▀|▀▀▀▀█|█▀▀▀▀|█▀▀▀▀",
    "  █  |█▄▄▄█|█▀▀▀█|  █  | ▄█▀ |█▀▀▀ |█▀▀▀ ",
    "  █  |█   █|█   █|  █  |█▄▄▄▄|█▄▄▄▄|█▄▄▄▄",
)
_LARGE_HEIGHT = 5


class Logo(Widget):
    """The game's name, a letter to a die."""

    def render(self) -> Content:
        solid, large = shell_of(self).solid, self.size.height >= _LARGE_HEIGHT
        rows = [row.split("|") for row in _STROKES] if large and solid else [list(_WORD)]
        width = 9 if len(rows) > 1 else 5
        dice = [
            _die([row[at] for row in rows], width, solid, "" if at else "held-")
            for at in range(len(_WORD))
        ]
        return Content("\n").join(Content(" ").join(row) for row in zip(*dice, strict=True))


def _die(face: list[str], width: int, solid: bool, kind: str) -> list[Content]:
    if not solid:
        edge, sides = "─" * (width - 2), (f"│{row:^{width - 2}}│" for row in face)
        return [Content(row) for row in (f"╭{edge}╮", *sides, f"╰{edge}╯")]
    return [
        Content.styled("▄" * width, f"${kind}die"),
        *(Content.styled(row.center(width), f"bold ${kind}pip on ${kind}die") for row in face),
        Content.styled("▀" * width, f"${kind}die"),
    ]


class SetupScreen(Page):
    CSS_PATH = Page.STYLES / "setup.tcss"
    BINDINGS: ClassVar = [
        Binding("enter", "play", N_("play")),
        Binding("tab,p", "change", N_("players"), tooltip=N_("Players and rules")),
        Binding("1", "alone", N_("Alone"), show=False),
        Binding("2", "computer", N_("Against the computer"), show=False),
        Binding("3", "people", N_("With people here"), show=False),
        Binding("c", "continue", N_("Continue the latest unfinished game"), show=False),
        Binding("f", "waiting", N_("Choose among the unfinished games."), show=False),
        Binding("d", "daily", N_("Daily game"), show=False),
        Binding("h,plus", "host", N_("Host a table for phones and other computers."), show=False),
        Binding("l", "learn", N_("Learn"), show=False),
        Binding("g", "guide", N_("A guided first game"), show=False),
        Binding("r", "records", N_("Records"), show=False),
        Binding("o", "settings", N_("Settings"), show=False),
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
                yield _button("f", _("Unfinished"), "waiting")
                yield _button("l", _("Learn"), "learn")
                yield _button("r", _("Records"), "records")
                yield _button("o", _("Settings"), "settings")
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
        self._start(self._lobby())

    def action_alone(self) -> None:
        self._play_with()

    def action_computer(self) -> None:
        usual = next((each.bot for each in self.app.settings.players if each.bot), Level.MEDIUM)
        levels = {
            level: Item(f"{number} {level_name(level)}", _(about))
            for number, (level, about) in enumerate(_LEVELS.items(), start=1)
        }
        self.app.push_screen(
            Pick(_("How well should the computer play?"), levels, usual),
            lambda level: self._play_with(Player("", level)) if level else None,
        )

    def action_people(self) -> None:
        if len(people := self._people) > 1:
            self._sit_down(self._lobby(players=tuple(people)))
        else:
            self._ask_for_names([each for each in people if each.name])

    def action_change(self) -> None:
        self._sit_down(self._lobby())

    def action_continue(self) -> None:
        if controller := self._waiting_table():
            self.app.sit_at(controller)
        else:
            self.tell(_("No unfinished game is waiting."))

    def action_daily(self) -> None:
        self.app.sit_at(self.app.games.daily(self._daily_player))

    def action_waiting(self) -> None:
        self.app.open("records", "waiting")

    def action_settings(self) -> None:
        self.app.open("settings")

    def action_host(self) -> None:
        """The first person stays at this keyboard: the others are likelier to bring a phone."""
        computers = (each for each in self.app.settings.players if each.bot)
        if lobby := self._lobby(players=(self._people[0], *computers)[:MAX_PLAYERS]):
            controller = self.app.games.to_host(lobby, any_host=True)
            controller.send(actions.SetRules(rules_to_json(lobby.rules)))  # unless in mid-game
            self.app.sit_at(controller, lobby=True)
            self.app.run_worker(self.app.share(controller))

    def action_learn(self) -> None:
        self.app.open("records", "learn")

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
        alone = (replace(first, head_start=0), *computers)
        self._start(self._lobby(players=alone, real_dice=False))

    def _ask_for_names(self, people: list[Player]) -> None:
        """One after another, up to an empty one."""

        def typed(name: str | None) -> None:
            if name is None:
                return
            more = [*people, Player(name.strip())]
            if not name.strip() and len(people) > 1:
                more = people
            if not (lobby := self._lobby(players=tuple(more))):
                self._ask_for_names(people)
            elif len(more) < 2 or (name.strip() and len(more) < MAX_PLAYERS):
                self._ask_for_names(more)
            else:
                self.app.change_settings(players=tuple(more))
                self._sit_down(lobby)

        prompt = _("The name of player {number}", number=len(people) + 1)
        if len(people) > 1:
            prompt = _(
                "The name of player {number}, or just Enter if that is everyone",
                number=len(people) + 1,
            )
        self.app.push_screen(Prompt(prompt, ""), typed)

    def _lobby(self, **changes: Any) -> Table | None:
        """As the settings have it. None if its players cannot be seated, and that was said."""
        try:
            return lobby_for(replace(self.app.settings, **changes))
        except BadInput as error:
            self.complain(say(error))
            return None

    def _start(self, lobby: Table | None) -> None:
        self._sit_down(lobby and effects.started(lobby))

    def _sit_down(self, table: Table | None) -> None:
        if table:
            if table.game and not self.app.settings.guide_offered:
                self.app.change_settings(guide_offered=True)
            self.app.sit_at(self.app.games.open(table))

    def _waiting_table(self) -> Controller | None:
        shared = self.app.together and self.app.together.latest
        return shared or self.app.games.to_continue()

    def _look_for_games(self) -> None:
        games, store = self.app.games, self.app.store
        self._to_continue, self._others_wait, self._is_new = None, False, False
        self._stale = False
        with self.storage_faults():
            self._is_new = not self.app.settings.guide_offered and not store.count()
            waiting = store.count(unfinished_only=True)
            self._others_wait = waiting > 0
            self._to_continue = offered = self._waiting_table()
            if offered and offered.game_id is not None:
                self._others_wait = waiting > 1
            if games.passed_over:
                self.complain(say(games.passed_over))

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
            "learn": _("A guided game, your own mistakes, and practice."),
            "records": _("High scores, past games and statistics."),
        }.get(self._focus, "")


def _button(key: str, label: str, action: str) -> Button:
    return Button(label, action, key=key, id=action)


def _waiting_text(controller: Controller) -> str:
    record = controller.table.record
    if record is None or (controller.table.shared and record.game.finished):
        return _("To continue: {game}", game=_("Play together"))
    game = record.game
    where = _("Series") if game.finished else round_text(game)
    names = tuple(each.name for each in game.players)
    if cell_len(", ".join(names)) > _ROOM_FOR_NAMES:
        names = shortened(names, _ROOM_FOR_NAMES // len(names) - len(", "))
    rules = game_name(game.rules, record.daily)
    return _("To continue: {game}", game=" · ".join([where, ", ".join(names), rules]))
