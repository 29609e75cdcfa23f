"""Running the game in the real terminal."""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from yahtzee_tui.i18n.catalogue import say, speak_to
from yahtzee_tui.i18n.encoding import encodable
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.games import Games
from yahtzee_tui.play.live import ComputerFault
from yahtzee_tui.storage.settings import Settings

if TYPE_CHECKING:
    from yahtzee_tui.ui.together import Together


def run(
    games: Games,
    settings: Settings,
    controller: Controller | None,
    sit_down: "Callable[[], Awaitable[tuple[Together, Controller]]] | None" = None,
) -> int:
    """Open `controller`'s game, a shared table, or else the setup screen. Returns the exit code."""
    with _exempt_from_garbage_collection():
        from yahtzee_tui.ui.app import YahtzeeApp
        from yahtzee_tui.ui.terminal import driver

        app = YahtzeeApp(games, settings, controller)

    def on_fault(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """The loop reports a peer's broken connection here too, and that must not end a game."""
        if isinstance(error := context.get("exception"), ComputerFault):
            app.call_later(_raise, error.__cause__)
        else:
            app.log.error(context)

    async def play() -> None:
        speak_to(app.viewer)
        if sit_down:
            app.together, app.controller = await sit_down()
        driver.attach(app, before_hanging_up=games.unsaved)
        asyncio.get_running_loop().set_exception_handler(on_fault)
        try:
            await app.run_async()
        finally:
            if app.together:
                app.exit_lines |= {line: line for line in app.together.last_lines()}
                await app.together.close()
        if error := games.unsaved():  # a signal asks no question
            app.exit_lines[error] = say(error.not_saved)

    asyncio.run(play())
    for line in app.exit_lines.values():
        print(encodable(line, app.glyphs.encoding))
    return app.return_code or 0


def _raise(error: BaseException) -> None:
    raise error


@contextmanager
def _exempt_from_garbage_collection() -> Iterator[None]:
    """Objects made in this block are never searched for garbage.

    Importing Textual makes very many that live until exit. Searching them would slow the start,
    delay keys, and slow the exit.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
