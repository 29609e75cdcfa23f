"""The settings. Each takes effect, and is remembered, at once."""

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content
from textual.widgets import Select, Static

from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.catalogue import can_write, current_language, language_name, languages
from yahtzee_tui.storage.settings import Pace
from yahtzee_tui.ui.screens.page import Form, FormPage
from yahtzee_tui.ui.themes import THEME_NAMES
from yahtzee_tui.ui.widgets.controls import Chooser, Field, Toggle

_PACES = {
    Pace.SLOW: N_("Slow"),
    Pace.NORMAL: N_("Normal"),
    Pace.FAST: N_("Fast"),
    Pace.INSTANT: N_("Instant"),
}
# These two go by the fields of Settings, which are also the ids of the controls.
_TOGGLES = {
    "animation": N_("Animation"),
    "sorted_dice": N_("Sorted dice"),
    "chances": N_("Winning chances"),
    "coach": N_("A tip at every roll"),
    "aim_at_record": N_("Tips aim at my record"),
    "ascii": N_("ASCII only"),
}
_ABOUT = {
    "language": N_("The language of every screen."),
    "theme": N_("The colours. Left and Right try them in turn."),
    "pace": N_("How fast the computer players move."),
    "animation": N_("Whether the dice tumble."),
    "sorted_dice": N_("Shows the dice from low to high."),
    "chances": N_("Shows each player's chance of winning on the board."),
    "coach": N_("A player who sees a tip stays out of the high scores for that game."),
    "aim_at_record": N_("When you play alone, tips try to beat your best score, not the average."),
    "ascii": N_("For fonts that lack box characters."),
}


class SettingsScreen(FormPage):
    CSS_PATH = FormPage.STYLES / "setup.tcss"
    HEADING = N_("Settings")
    AUTO_FOCUS = "#language"

    def compose_body(self) -> ComposeResult:
        settings, encoding = self.app.settings, self.app.glyphs.encoding
        spoken = {code: language_name(code) for code in languages() if can_write(code, encoding)}
        ours = {"dark": _("Dark"), "light": _("Light")}
        themes = {name: ours.get(name, name.replace("-", " ").title()) for name in THEME_NAMES}
        paces = {pace: _(label) for pace, label in _PACES.items()}
        with Form(id="page"):
            yield Field(_("Language"), Chooser(spoken, current_language(), id="language"))
            yield Field(_("Theme"), Chooser(themes, self.app.theme_name, id="theme"))
            yield Field(_("Computer's pace"), Chooser(paces, settings.pace, id="pace"))
            with VerticalGroup(id="toggles"):
                for key, label in _TOGGLES.items():
                    yield Toggle(_(label), getattr(settings, key), id=key)
            yield Static(id="about")

    def on_descendant_focus(self) -> None:
        if self.focused and self.focused.id in _ABOUT:
            self.query_one("#about", Static).update(Content(_(_ABOUT[self.focused.id])))

    @on(Select.Changed)
    @on(Toggle.Changed)
    def _changed(self, message: Select.Changed | Toggle.Changed) -> None:
        self.app.change_settings(**{str(message.control.id): message.value})
