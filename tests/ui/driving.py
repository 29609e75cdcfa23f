"""Playing the app as a person does: by keys, by clicks on what is shown, and by reading."""

import asyncio
import subprocess
from contextlib import asynccontextmanager, closing
from dataclasses import replace

from rich.cells import cell_len
from textual import events
from textual.content import Content

from tests.games import dice, store_game
from tests.play.sitting import start
from tests.ui.svg import svg_of
from yahtzee_tui.engine import Roll
from yahtzee_tui.engine.rule_description import build_rules
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Pace, load_settings
from yahtzee_tui.ui.app import YahtzeeApp
from yahtzee_tui.ui.shell import Window

NARROW, NORMAL, LARGE = (44, 20), (80, 24), (200, 55)
SIZES = [NARROW, NORMAL, LARGE]
LONGEST_WAIT = 60  # seconds
CHARACTERS = {"space": " ", "question_mark": "?", "plus": "+", "exclamation_mark": "!"}
QUICK = {
    "animation": False,
    "pace": Pace.INSTANT,
    "chances": False,
    "tip_warning_seen": True,
    "guide_offered": True,
}


def own_rules(**keys):
    return build_rules({"name": "Ours", "base": "house", **keys})


def fresh(names="Ann", rules="house", seed=1, **settings):
    return lambda games: start(games, names, rules, seed, **settings)


def at(game, roll="", **record_fields):
    """Starts the app in `game`, with the faces of `roll` on the table if any are given."""
    if roll:
        game = game.apply(Roll(frozenset(), dice(roll)))
    return lambda games: games.by_id(store_game(games.store, game, **record_fields).id)


def stored(*games, **record_fields):
    """Puts games in the database before the app starts."""
    with closing(Database()) as database:
        return [store_game(GameStore(database), game, **record_fields) for game in games]


@asynccontextmanager
async def playing(game=None, size=NORMAL, screen=None, **settings):
    """The app on `game(games)`, on `screen(app)` alone, or else on the setup screen."""

    class OnScreen(YahtzeeApp):
        CSS_PATH = Window.STYLES / "app.tcss"

        async def on_mount(self, event):
            event.prevent_default()
            self.call_later(lambda: self.show_alone(screen(self)))

    chosen = replace(load_settings(), **QUICK | settings)
    with closing(Database()) as database, closing(Games(GameStore(database))) as games:
        app = (OnScreen if screen else YahtzeeApp)(games, chosen, game and game(games))
        async with app.run_test(size=size, notifications=True, tooltips=True) as pilot:
            hands = Hands(pilot)
            await hands.until(lambda: len(app.screen_stack) > 1)
            await hands.settled()
            yield hands


class Hands:
    """Pilot, but with input that goes in where a terminal's does, and as fast as a paste."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._controller = self._strips = None

    @property
    def screen(self):
        """The name of the screen on top, such as "Board"."""
        return type(self.app.screen).__name__.removesuffix("Screen")

    @property
    def controller(self):
        """That of the uppermost screen with a game; between two screens, the one before."""
        for screen in self.app.screen_stack:
            self._controller = getattr(screen, "controller", self._controller)
        return self._controller

    @property
    def game(self):
        return self.record.game

    @property
    def record(self):
        return self.controller.table.record

    @property
    def _painting_is_held(self):
        return self.app._batch_count or self.app.screen._layout_required

    @property
    def strips(self):
        """What the terminal shows: while the app holds its painting back, the frame before."""
        if not self._painting_is_held or not self._strips:
            with self.app._context(), speaking(self.app.viewer.language):
                self._strips = self.app.screen._compositor.render_strips()
        return self._strips

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The text with single spaces, so that a sentence is found even where it is wrapped."""
        return " ".join(self.text.replace("│", " ").split())

    def line_with(self, text):
        return self.lines[self.find(text)[1]]

    def find(self, text, below=0):
        for y, line in enumerate(self.lines):
            if y >= below and text in line:
                return cell_len(line[: line.index(text)]), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def cut_off(self):
        """Each button and text of the screen on top that is not shown whole."""
        screen, cut = self.app.screen, []
        for widget in screen.query("Button, Static, Note"):
            if not widget.region.area:
                continue
            with self.app._context():
                content = widget.render()
                if not isinstance(content, Content):
                    continue
                lines = len(content.wrap(max(1, widget.size.width))) if content else 0
            scrolls = any(
                each.max_scroll_y for each in widget.ancestors[:-2] if each.allow_vertical_scroll
            )
            inside = scrolls or screen.find_widget(widget).clip.contains_region(widget.region)
            if lines > widget.size.height or not inside:
                cut.append(content.plain)
        return cut

    def svg(self):
        return svg_of(self.strips)

    def save_png(self, path):
        subprocess.run(["rsvg-convert", "-o", path], input=self.svg().encode(), check=True)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, CHARACTERS.get(key)))
        await self.settled()

    async def type(self, text):
        names = {character: name for name, character in CHARACTERS.items()}
        await self.press(*(names.get(character, character) for character in text))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settled()

    async def click(self, text, below=0, times=1):
        await self.click_at(*self.find(text, below), times)

    async def click_at(self, x, y, times=1):
        await self._mouse((events.MouseDown, events.MouseUp) * times, x, y)

    async def hover(self, text, below=0):
        await self._mouse([events.MouseMove], *self.find(text, below))

    async def _mouse(self, kinds, x, y):
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.settled()

    async def resize(self, width, height):
        with speaking(self.app.viewer.language):
            await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == (width, height))
        await self.settled()

    async def settled(self):
        """Until all input is handled, and the screen on top is laid out."""
        for _pass in range(2):
            if not self.has_exited:
                with speaking(self.app.viewer.language):  # Pilot paints in the test's own task
                    await self.pilot.pause(0)
            await self.until(
                lambda: self.has_exited or (self.app.input.idle and not self._painting_is_held)
            )

    @property
    def has_exited(self):
        return self.app.return_code is not None

    async def until(self, condition):
        async with asyncio.timeout(LONGEST_WAIT):
            while not condition():
                await asyncio.sleep(0.002)

    async def until_shown(self, text):
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                while text not in self.words:
                    await asyncio.sleep(0.02)
        except TimeoutError:
            raise AssertionError(f"{text!r} never came:\n{self.text}") from None
        await self.settled()

    async def take_turn(self):
        """Roll once, and take the first legal box."""
        await self.press("space", "down", "enter")

    async def finish(self):
        while not self.game.finished:
            await self.until(lambda: not self.game.computer)
            if not self.game.finished:
                await self.take_turn()
        await self.until(lambda: self.screen == "Results")
        await self.settled()
