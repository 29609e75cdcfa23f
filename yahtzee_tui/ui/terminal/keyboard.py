"""Keys by where they lie on the keyboard, whatever its layout and Caps Lock."""

from textual.events import Key
from textual.keys import key_to_character

from yahtzee_tui.engine.players import is_showable

_LAYOUTS = {
    "Greek": (";ςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm"),
    "Greek, other forms of the q key": (":\u037e", "qq"),
    "Russian": ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),
    "AZERTY, French and Belgian": ("&é\"'(-§", "1234566"),
}
_LATIN = {
    typed: latin for layout in _LAYOUTS.values() for typed, latin in zip(*layout, strict=True)
}
_KEY_NAMES = {" ": "space", "?": "question_mark", "+": "plus"}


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
