"""Keys and clicks: handed over one at a time, and keys by where they lie on the keyboard.

Each widget has a queue of its own, so input typed ahead of a change of focus or of screen would
reach the wrong one. Here the next input waits until all that the last one caused is done.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.events import Key
from textual.keys import key_to_character

from yahtzee_tui.engine.players import is_showable

_LONGEST_WAIT = 2  # seconds, so that a widget that is stuck cannot lock the keyboard
_HEAD_START = 0.015  # seconds, in which the answer to a lone key is painted undisturbed
_QUIET_PASSES = 2  # a key's binding runs in the app, and may post a message that bubbles again
_CAUSES_CHANGE = (events.Key, events.Paste, events.MouseDown, events.MouseUp)


class InputQueue:
    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self.answered: Callable[[], Awaitable[bool]] | None = None
        """At a shared table, what an input causes includes the server's answer."""
        self._app, self._deliver = app, deliver
        self._waiting: deque[events.Event] = deque()
        self._task: asyncio.Task[None] | None = None

    @property
    def idle(self) -> bool:
        return self._task is None or self._task.done()

    async def put(self, event: events.Event) -> None:
        """To be called in the app's own task, where `deliver` must run."""
        if self.idle:
            await self._deliver(event)
            self._task = asyncio.create_task(self._go_on_from(event))
        else:
            self._waiting.append(event)

    def put_first(self, event: events.Event) -> None:
        """For a key that stands for the input in hand, such as a click on the footer."""
        if self.idle:
            self._app.post_message(event)
        else:
            self._waiting.appendleft(event)

    async def _go_on_from(self, event: events.Event) -> None:
        if isinstance(event, _CAUSES_CHANGE):
            await asyncio.sleep(_HEAD_START)
        while self._app.is_running:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await _caught_up(self._app)
                    if isinstance(event, _CAUSES_CHANGE):
                        await self._settle(event)
                        if self.answered and await self.answered():
                            await self._settle(event)
            if not self._waiting:
                return
            event = self._waiting.popleft()
            self._app.call_later(self._deliver, event)

    async def _settle(self, event: events.Event) -> None:
        """Follow the messages as they bubble up to the app, until no more are on their way."""
        quiet_passes = 0
        while quiet_passes < _QUIET_PASSES and self._app.screen_stack:
            path = self._path(event)
            for node in path:
                await _caught_up(node)
            busy = path != self._path(event) or any(node.message_queue_size for node in path)
            quiet_passes = 0 if busy else quiet_passes + 1

    def _path(self, event: events.Event) -> list[DOMNode]:
        if not self._app.screen_stack:
            return []
        target = self._app.focused or self._app.screen
        if isinstance(event, events.MouseEvent):
            with suppress(NoWidget):
                target, _region = self._app.get_widget_at(event.screen_x, event.screen_y)
        return target.ancestors_with_self


async def _caught_up(node: DOMNode) -> None:
    done = asyncio.Event()
    if node.call_later(done.set):
        await done.wait()


_LAYOUTS = {
    "Greek": (";ςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm"),
    "Greek, other forms of the q key": (":\u037e", "qq"),
    "Russian": ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),
    "AZERTY, French and Belgian": ("&é\"'(-§", "1234566"),
}
_LATIN = {
    typed: latin for layout in _LAYOUTS.values() for typed, latin in zip(*layout, strict=True)
}
_KEY_NAMES = {" ": "space", "?": "question_mark", "+": "plus", "!": "exclamation_mark"}


def _typed_text(event: Key) -> str:
    """What the key would put in a text field."""
    chord = event.key.startswith(("ctrl+", "alt+"))
    return "" if chord else "".join(filter(is_showable, event.character or ""))


def as_bound(event: Key) -> Key:
    """The same key as a US keyboard sends it without Caps Lock."""
    if character := _typed_text(event).lower():
        character = _LATIN.get(character, character)
        return Key(_KEY_NAMES.get(character, character), character)
    modifiers, plus, name = event.key.rpartition("+")
    character = (key_to_character(name) or "").lower()
    return Key(modifiers + plus + _LATIN.get(character, name.lower()), event.character)
