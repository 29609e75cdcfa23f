"""Running the game in the real terminal."""

import asyncio

from yahtzee_tui.controller import Controller
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Settings
from yahtzee_tui.ui import terminal
from yahtzee_tui.ui.app import YahtzeeApp


def run(store: GameStore, settings: Settings, controller: Controller | None) -> int:
    """Open `controller`'s game, or else the setup screen. Returns the exit code."""
    app = YahtzeeApp(store, settings, controller)

    async def play() -> None:
        terminal.look_after(app)
        await app.run_async()

    asyncio.run(play())
    for line in app.parting_words.values():
        print(app.look.text(line))
    return app.return_code or 0
