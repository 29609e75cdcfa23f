"""The app's part in shared tables: it serves the keyboard's own, or stays at one elsewhere."""

import shlex
from collections.abc import Iterator

from yahtzee_tui.i18n import _, say
from yahtzee_tui.net.client import RemoteController
from yahtzee_tui.net.hosting import Hosting
from yahtzee_tui.play.controller import Controller, LocalController
from yahtzee_tui.play.games import Games
from yahtzee_tui.play.table import KEYBOARD, Table


class Together:
    """A shared table goes on while the player looks at other screens, until the app ends."""

    def __init__(self, games: Games, hosting: Hosting | None = None) -> None:
        self.hosting = hosting or Hosting(games)
        self.followed: list[Controller] = []

    @property
    def latest(self) -> Controller | None:
        """The shared table to go back to."""
        used = (each for each in self.followed if each.table.record or _has_guests(each.table))
        return next((each for each in reversed([*used]) if self.link_to(each)), None)

    def link_to(self, controller: Controller) -> str:
        """Empty unless others can reach its table."""
        if isinstance(controller, RemoteController):
            return "" if controller.ended else str(controller.link)
        serves = controller.table.shared and self.hosting.serves(controller)
        return str(self.hosting.link(controller.table)) if serves else ""

    async def serve(self, controller: Controller) -> None:
        """A table at this keyboard gets a link, if it has none. Raises a Refusal."""
        if isinstance(controller, LocalController) and not self.hosting.serves(controller):
            await self.hosting.share(controller)
            controller.live.refresh()  # so that its screens show the link

    def has_guests_waiting(self) -> bool:
        """Whether other devices sit at one of the keyboard's tables between two games."""
        tables = (each.table for each in self.followed if self.hosting.serves(each))
        return any(_has_guests(table) and not table.game for table in tables)

    def has_guests_at(self, game_id: int) -> bool:
        hosted = filter(self.hosting.serves, self.followed)
        return any(each.game_id == game_id and _has_guests(each.table) for each in hosted)

    def unsaved(self) -> bool:
        return any(each.unsaved() for each in self._elsewhere)

    def last_lines(self) -> Iterator[str]:
        for controller in self._elsewhere:
            if controller.ended:
                yield say(controller.ended)
            if error := controller.unsaved():
                yield say(error.not_saved)
        if latest := self.latest:
            words = ["host", *(["--url", self.hosting.url] if self.hosting.url else [])]
            if isinstance(latest, RemoteController):
                words = ["join", str(latest.link)]
            yield _("Back to the table: {command}", command=shlex.join(["yahtzee-tui", *words]))

    async def close(self) -> None:
        for controller in self._elsewhere:
            await controller.leave()
        await self.hosting.close()

    @property
    def _elsewhere(self) -> list[RemoteController]:
        return [each for each in self.followed if isinstance(each, RemoteController)]


def _has_guests(table: Table) -> bool:
    return any(person.device not in ("", KEYBOARD) for person in table.here)
