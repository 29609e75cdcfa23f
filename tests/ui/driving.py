"""Playing the app as a person does: by keys, by clicks on what is shown, and by reading."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

from rich.cells import cell_len
from textual import events

from tests.games import dice, seats, store_game
from yahtzee_tui.engine import RULE_SETS, Roll
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import load_settings
from yahtzee_tui.ui.app import YahtzeeApp
from yahtzee_tui.ui.styles import Ink

SMALL, LARGE = (80, 24), (140, 45)
PATIENCE = 60  # seconds, after which a wait has failed
KEY_NAMES = {"space": " ", "question_mark": "?", "plus": "+"}


def new_store():
    return GameStore(Database())


def fresh(names="Ann", rules="house", seed=1, **more):
    return lambda store: Controller.new(store, RULE_SETS[rules], seats(names), seed=seed, **more)


def at(game, roll="", **record_fields):
    """Starts the app in `game`, with the faces of `roll` on the table if any are given."""
    if roll:
        game = game.apply(Roll(frozenset(), dice(roll)))
    return lambda store: Controller.resume(store, store_game(store, game, **record_fields).id)


def stored(*games, **record_fields):
    """Puts games in the database before the app starts."""
    store = new_store()
    saved = [store_game(store, game, **record_fields) for game in games]
    store.database.close()
    return saved


@asynccontextmanager
async def playing(game=None, size=SMALL, **settings):
    """The app on `game(store)`, or on the setup screen. No animation, unless asked for."""
    store = new_store()
    chosen = replace(load_settings(), **{"animation": False, **settings})
    app = YahtzeeApp(store, chosen, game and game(store))
    try:
        async with app.run_test(size=size) as pilot:
            player = Hands(app, pilot)
            await player.settled()
            yield player
    finally:
        store.database.close()


class Hands:
    """Input goes in where the terminal's does. Pilot's own methods pause after every key."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def controller(self):
        return self.app.games.current

    @property
    def game(self):
        return self.controller.game

    @property
    def screen(self):
        return type(self.app.page).__name__.removesuffix("Screen")

    @property
    def lines(self):
        canvas = self.app.page.canvas
        return [canvas.render_line(y).text for y in range(self.app.size.height)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def line_with(self, text):
        return self.lines[self.find(text)[1]]

    def find(self, text, below=0):
        for y, line in enumerate(self.lines):
            if y >= below and text in line:
                return cell_len(line[: line.index(text)]), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def lit(self):
        """The text that is lit up under the mouse."""
        canvas, hover = self.app.page.canvas, self.app.look.style(Ink.HOVER).bgcolor
        strips = map(canvas.render_line, range(self.app.size.height))
        return "".join(
            part.text for strip in strips for part in strip if part.style.bgcolor == hover
        )

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, KEY_NAMES.get(key)))
        await self.settled()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settled()

    async def click(self, text, below=0, times=1):
        await self.click_at(*self.find(text, below), times)

    async def click_at(self, x, y, times=1):
        for kind in (events.MouseDown, events.MouseUp) * times:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.settled()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.page.canvas.picture.width == width)
        await self.until(lambda: self.app.page.canvas.size == (width, height))

    async def settled(self):
        """Until all input is handled, and the screen on top is laid out and has drawn itself."""
        for pump in (self.app, self.app, None):
            done = asyncio.Event()
            if (pump or self.app.page).call_later(done.set):
                await self.until(lambda done=done: done.is_set() or self.has_exited)
        await self.until(lambda: self.has_exited or self.app.page.canvas.size.width)

    @property
    def has_exited(self):
        return self.app.return_code is not None

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            for _ in range(20):
                if condition():
                    return
                await asyncio.sleep(0)
            while not condition():
                await asyncio.sleep(0.002)

    async def until_shown(self, text):
        await self.until(lambda: text in self.text)
        await self.settled()

    async def take_turn(self):
        """Roll once, and take the first legal box."""
        await self.press("space", "down", "enter")

    async def finish(self):
        while not self.game.finished:
            if self.controller.computers_turn:
                await self.press("space")
                await self.until(lambda: not self.controller.computers_turn)
            else:
                await self.take_turn()
        await self.settled()
