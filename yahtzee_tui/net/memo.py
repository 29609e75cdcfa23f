"""Keeps the parts of a message that most moves do not change."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.net.protocol import Message


class Memo:
    """The latest parts for each owner, in each language, for as long as the owner lives."""

    def __init__(self) -> None:
        self._latest: WeakKeyDictionary[object, tuple[object, dict[str, Message]]]
        self._latest = WeakKeyDictionary()

    def get(self, owner: object, facts: object, make: Callable[[], Message]) -> Message:
        """`facts` must hold all that `make` reads."""
        known_facts, by_language = self._latest.get(owner, (None, {}))
        if known_facts != facts:
            by_language = {}
            self._latest[owner] = facts, by_language
        language = current_language()
        if language not in by_language:
            by_language[language] = make()
        return by_language[language]
