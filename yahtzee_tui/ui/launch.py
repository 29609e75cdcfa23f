"""Running the game in the real terminal."""

import asyncio
import gc
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from yahtzee_tui.i18n.catalogue import speak_to
from yahtzee_tui.i18n.encoding import encodable
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.settings import Settings

if TYPE_CHECKING:
    from yahtzee_tui.net.guest import Guest


def run(
    games: Games,
    settings: Settings,
    controller: Controller | None,
    sit_down: "Callable[[], Awaitable[Guest]] | None" = None,
) -> int:
    """Open `controller`'s game, a shared table, or else the setup screen. Returns the exit code."""
    with _exempt_from_garbage_collection():
        from yahtzee_tui.ui.app import YahtzeeApp
        from yahtzee_tui.ui.terminal import driver

        app = YahtzeeApp(games, settings, controller)

    def crash_on_faults(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """A callback that fails ends the app with a report, as a fault in a screen does."""
        if "handle" in context and "exception" in context:
            app.call_later(_raise, context["exception"])
        else:
            loop.default_exception_handler(context)

    async def play() -> None:
        if sit_down:
            speak_to(app.viewer)
            app.first_guest = await sit_down()
        driver.attach(app)
        asyncio.get_running_loop().set_exception_handler(crash_on_faults)
        await app.run_async()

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
