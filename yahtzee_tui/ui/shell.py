"""What screens may use of the app: its games, its settings and its look."""

import os
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.dom import DOMNode
from textual.filter import LineFilter

from yahtzee_tui.i18n.catalogue import Viewer, choose_language, speak_to
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.settings import Settings, remember
from yahtzee_tui.ui import themes
from yahtzee_tui.ui.terminal.glyphs import Glyphs, screen_encoding

if TYPE_CHECKING:
    from yahtzee_tui.storage.statistics import Statistics

_FOR_THE_WRITER = 0.001  # seconds

_CONTROLS = Path(__file__).with_name("controls.tcss")


class Shell(App[None], inherit_bindings=False):
    """It knows no screen, so that every screen can import it."""

    def __init__(self, games: Games, settings: Settings) -> None:
        # Told so, Textual leaves colours out; otherwise it would turn them into greys.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.games, self.store, self.solutions = games, games.store, games.solutions
        self.settings = settings
        self.exit_lines: dict[object, str] = {}
        """Lines to print on exit, each under a key by which it can be replaced."""
        self.awaited = False
        """A shared table is waiting for this player's move."""
        self.viewer = Viewer()
        self._apply_settings()
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme

    @cached_property
    def statistics(self) -> "Statistics":
        from yahtzee_tui.storage.statistics import Statistics

        return Statistics(self.store.database)

    @property
    def solid(self) -> bool:
        """Whether shapes can be solid colour. Otherwise they are drawn in outline."""
        return not (self.glyphs.plain or self.current_theme.ansi)

    @property
    def theme_name(self) -> str:
        """The theme that was chosen, or else the one that suits the terminal."""
        chosen = self.settings.theme
        return chosen if chosen and chosen in themes.THEME_NAMES else themes.default_theme()

    def change_settings(self, **changes: Any) -> None:
        """Remember them, and redraw what they change."""
        before = self.viewer.language, self.glyphs.plain
        self.settings = replace(self.settings, **changes)
        remember(**changes)
        self._apply_settings()
        if (self.viewer.language, self.glyphs.plain) != before:
            for screen in self.screen_stack:
                screen.refresh(recompose=True)

    def read_styles(self, paths: Iterable[PurePath] = ()) -> None:
        """Those of the controls, and these. Textual would parse and apply all others again."""
        sheet = self.stylesheet
        if unread := [path for path in (_CONTROLS, *paths) if not sheet.has_source(str(path))]:
            sheet.read_all(unread)
            sheet.parse()

    def on_load(self) -> None:
        speak_to(self.viewer)  # in the app's own task, which starts all the others

    def refresh_css(self, animate: bool = True) -> None:
        """Not for the first theme: that would parse the stylesheet twice before the first frame."""
        if self.theme != self._styled_for:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def post_display_hook(self) -> None:
        """A thread writes the frame, and would have to wait for whatever this one does next."""
        if not self.is_headless:
            time.sleep(_FOR_THE_WRITER)

    def get_css_variables(self) -> dict[str, str]:
        """Textual asks for them before our theme is set, and would work them out for nothing."""
        return super().get_css_variables() if hasattr(self, "settings") else {}

    def get_line_filters(self) -> list[LineFilter]:
        return [*super().get_line_filters(), self.glyphs]

    def _apply_settings(self) -> None:
        settings, encoding = self.settings, screen_encoding()
        self.viewer.language = choose_language(settings.language, encoding)
        self.glyphs = Glyphs(encoding, settings.ascii)
        self.set_class(self.glyphs.plain, "-ascii")
        self.games.pace = settings.pace
        self.animation_level = "basic" if settings.animation else "none"
        self.theme = self._suitable_theme()

    def _suitable_theme(self) -> str:
        """Registers the chosen theme, as far as the terminal can show it, and gives its name."""
        theme = themes.THEMES[self.theme_name]
        if self.no_color or self.console.color_system not in {"256", "truecolor"}:
            theme = themes.ansi_theme(theme.dark)
        self.register_theme(themes.completed(theme))
        return theme.name


def shell_of(node: DOMNode) -> Shell:
    assert isinstance(node.app, Shell)
    return node.app
