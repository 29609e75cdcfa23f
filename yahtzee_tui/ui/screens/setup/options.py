"""The settings that the setup screen offers, each with its values and their words."""

from typing import Any, NamedTuple

from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import can_write, current_language, language_name, languages
from yahtzee_tui.storage.settings import Pace, Settings, Theme
from yahtzee_tui.ui import terminal


class Option(NamedTuple):
    key: str
    """The field of Settings."""
    label: str
    values: dict[Any, str]
    about: str

    @property
    def action(self) -> str:
        return f"change_option('{self.key}')"

    def value_in(self, settings: Settings) -> Any:
        return current_language() if self.key == "language" else getattr(settings, self.key)


def options() -> list[Option]:
    off_or_on = {False: _("Off"), True: _("On")}
    spoken = [code for code in languages() if can_write(code, terminal.encoding())]
    paces = {
        Pace.SLOW: _("Slow"),
        Pace.NORMAL: _("Normal"),
        Pace.FAST: _("Fast"),
        Pace.INSTANT: _("Instant"),
    }
    return [
        Option(
            "language",
            _("Language"),
            {code: language_name(code) for code in spoken},
            _("The language of every screen."),
        ),
        Option(
            "theme",
            _("Theme"),
            {Theme.DARK: _("Dark"), Theme.LIGHT: _("Light")},
            _("Light or dark colours."),
        ),
        Option(
            "coach",
            _("Coach"),
            {False: _("On request"), True: _("Always")},
            _("A player who sees a tip stays out of the high scores for that game."),
        ),
        Option("pace", _("Bot pace"), paces, _("How fast the computer players move.")),
        Option(
            "real_dice",
            _("Real dice"),
            off_or_on,
            _("You roll at the table and type the faces; the program keeps the score."),
        ),
        Option("animation", _("Animation"), off_or_on, _("Whether the dice tumble.")),
        Option("ascii", _("ASCII only"), off_or_on, _("For fonts that lack box characters.")),
    ]
