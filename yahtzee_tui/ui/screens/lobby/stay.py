"""The app's stay at a shared table: it opens the screens that the table calls for."""

from enum import Enum, auto

from yahtzee_tui.engine.record import Record
from yahtzee_tui.i18n import _
from yahtzee_tui.net.controller import RemoteController
from yahtzee_tui.net.farewells import Farewell
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.net.hosting import Host, Wishes
from yahtzee_tui.net.line import Unreachable
from yahtzee_tui.net.listening import CannotListen, chosen_address
from yahtzee_tui.play.view import View
from yahtzee_tui.ui.navigation import OpenGame, OpenSetup
from yahtzee_tui.ui.screens.dialog import Answer, Question
from yahtzee_tui.ui.screens.lobby.screen import LobbyScreen
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.shell import Shell
from yahtzee_tui.views.faults import not_saved_text


class _Leaving(Enum):
    NO = auto()
    FOR_NOW = auto()
    CLOSING = auto()


async def host_from_setup(app: Shell) -> Host | None:
    """With the setup screen's rules and computer players. None if it fails, and has said why."""
    settings = app.settings
    computers = [player for player in settings.players if player.bot]
    try:
        wishes = Wishes(None, settings.rules, chosen_address(), None, computers, settings.best_of)
        return await Host.open(app.games, settings, wishes)
    except (CannotListen, Unreachable, Farewell) as error:
        app.notify(str(error), severity="error", markup=False)
        return None


class Stay:
    def __init__(self, app: Shell, guest: Guest) -> None:
        self.guest = guest
        self._app = app
        self._game_uid: str | None = None
        self._warnings: set[str] = set()
        guest.watchers.append(self._follow)
        guest.start()
        self._follow()

    @property
    def is_over(self) -> bool:
        return self._follow not in self.guest.watchers

    async def open_lobby(self) -> None:
        await self._app.push_screen(LobbyScreen(self.guest))

    async def ask_to_leave(self) -> None:
        """Then on to the setup screen. It asks only where others would be left waiting."""
        snapshot = self.guest.snapshot
        stay = Answer("n", _("Stay"), _Leaving.NO)
        close = Answer("c", _("Close the table"), _Leaving.CLOSING)
        leave = Answer("y", _("Leave for now"), _Leaving.FOR_NOW)
        company = snapshot.watchers or sum(not player.bot for player in snapshot.players) > 1
        if self.guest.hosting and (company or _is_under_way(snapshot.record)):
            text = _("The table runs on this machine. If you leave, it waits until you host again.")
            self._app.push_screen(Question(text, [stay, leave, close]), self._leave)
        elif _is_under_way(snapshot.record) and snapshot.role.seats and not self.guest.farewell:
            text = _("Leave the table? Your seat waits for you at the same link.")
            self._app.push_screen(Question(text, [stay, leave]), self._leave)
        else:
            await self._leave(_Leaving.CLOSING)

    async def end_with_app(self) -> None:
        """A signal closes no table, and neither does quitting in the middle of a game."""
        if not self.is_over:
            settled = not (self._app.return_code or _is_under_way(self.guest.snapshot.record))
            await self._end(close_table=settled)

    async def _leave(self, how: _Leaving | None) -> None:
        if how in (_Leaving.FOR_NOW, _Leaving.CLOSING) and not self.is_over:
            await self._end(close_table=how is _Leaving.CLOSING)
            self._app.post_message(OpenSetup())

    async def _end(self, close_table: bool) -> None:
        guest = self.guest
        guest.watchers.remove(self._follow)
        self._app.awaited = False
        await guest.leave(close_table)
        self._app.exit_lines.pop(guest.link, None)
        if guest.farewell:
            self._app.exit_lines[guest.link] = str(guest.farewell)
        elif not close_table:
            command = guest.command_to_return
            self._app.exit_lines[guest.link] = _("Back to the table: {command}", command=command)

    def _follow(self) -> None:
        if record := self.guest.snapshot.record:
            self._follow_game(record)
        self._warn_of_saving()
        if farewell := self.guest.farewell:
            if record and record.game.finished:  # the results can still be read
                self._app.notify(str(farewell), markup=False)
            else:
                question = Question(str(farewell), [Answer("enter", _("OK"), None)])
                self._app.push_screen(question, lambda _answer: self._leave(_Leaving.CLOSING))

    def _follow_game(self, record: Record) -> None:
        role = self.guest.snapshot.role
        if self._game_uid is None:
            self._app.post_message(OpenGame(RemoteController(self.guest)))
        if record.uid != self._game_uid and role.seats and not role.host:
            self._app.bell()  # the player may be deep in the last game's review
            if self._game_uid is not None:
                self._app.notify(_("The next game has begun."))
        self._game_uid = record.uid
        self._set_awaited(View(record, role).my_turn)

    def _set_awaited(self, awaited: bool) -> None:
        if awaited != self._app.awaited:
            self._app.awaited = awaited
            for page in self._app.screen_stack:
                if isinstance(page, Page) and page.is_mounted:
                    page.update_bars()

    def _warn_of_saving(self) -> None:
        warnings = set()
        if self.guest.snapshot.unsaved:
            warnings.add(_("The server cannot save this table just now. The game goes on."))
        if error := self.guest.history.error:
            warnings.add(not_saved_text(error))
        for text in warnings - self._warnings:
            self._app.notify(text, severity="error", markup=False)
        self._warnings = warnings


def _is_under_way(record: Record | None) -> bool:
    return record is not None and (not record.game.finished or record.standing.undecided)
