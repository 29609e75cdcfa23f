"""Running the game in the real terminal."""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager

from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Settings


def run(store: GameStore, settings: Settings, controller: Controller | None) -> int:
    """Open `controller`'s game, or else the setup screen. Returns the exit code."""
    with _kept_for_good():
        from yahtzee_tui.ui import terminal
        from yahtzee_tui.ui.app import YahtzeeApp

        app = YahtzeeApp(store, settings, controller)

    async def play() -> None:
        terminal.look_after(app)
        await app.run_async()

    asyncio.run(play())
    for line in app.parting_words.values():
        print(app.look.text(line))
    return app.return_code or 0


@contextmanager
def _kept_for_good() -> Iterator[None]:
    """Spare the collector from searching Textual's many objects: now, between keys and at exit."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
