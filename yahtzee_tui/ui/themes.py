"""The game's own themes, and the colours that it adds to Textual's."""

import os
from dataclasses import replace

from textual.color import Color
from textual.content import Content
from textual.theme import BUILTIN_THEMES, Theme

from yahtzee_tui.engine.players import MAX_PLAYERS

# Backgrounds are near grey, so that they stay grey on a terminal of 256 colours.
# Success and error are teal and orange, which colour-blind players can tell apart.
DARK = Theme(
    "dark",
    primary="#f4c361",
    secondary="#7fb8f5",
    accent="#8cc4ff",
    success="#62d6b0",
    warning="#f4c361",
    error="#ff9670",
    foreground="#e6e7eb",
    background="#15171d",
    surface="#1f222b",
    panel="#2c303c",
    variables={
        "text-muted": "#9ca2b2",
        "text-disabled": "#646a7b",
        "text-primary": "#f4c361",
        "text-accent": "#8cc4ff",
        "text-success": "#62d6b0",
        "text-error": "#ff9670",
        "border": "#8cc4ff",
        "border-blurred": "#3a3f4e",
        "block-cursor-background": "#2f62a8",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-blurred-background": "#2c303c",
        "block-hover-background": "#363b4a",
        "scrollbar": "#4a5062",
        "scrollbar-background": "#1f222b",
    },
)
LIGHT = Theme(
    "light",
    dark=False,
    primary="#f5b83d",
    secondary="#1a5fb4",
    accent="#1a5fb4",
    success="#00705f",
    warning="#8a5300",
    error="#b0350c",
    foreground="#23252c",
    background="#fbfaf7",
    surface="#f0eee9",
    panel="#e1dfd9",
    variables={
        "text-muted": "#5b5f6b",
        "text-disabled": "#9598a1",
        "text-primary": "#8a5300",
        "text-accent": "#1a5fb4",
        "text-success": "#00705f",
        "text-error": "#b0350c",
        "border": "#1a5fb4",
        "border-blurred": "#cdcbc5",
        "block-cursor-background": "#1f5fa8",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-blurred-background": "#e1dfd9",
        "block-hover-background": "#d5e3f6",
        "scrollbar": "#b5b3ad",
        "scrollbar-background": "#f0eee9",
    },
)
THEMES = {DARK.name: DARK, LIGHT.name: LIGHT} | dict(sorted(BUILTIN_THEMES.items()))
THEME_NAMES = list(THEMES)

_PLAYERS_ON_DARK = ["#6cb8ff", "#ff8f8f", "#7ad99a", "#c7a2ff", "#ffb066", "#5fdbe0"]
_PLAYERS_ON_LIGHT = ["#1463c2", "#c22f45", "#1c7a3d", "#7a3fc9", "#a85400", "#00757d"]
_PLAYERS_IN_ANSI = [
    f"ansi_{name}" for name in ("cyan", "red", "green", "magenta", "yellow", "blue")
]
_LIGHT_BACKGROUNDS = {"7", "15"}


def player_class(colour: int) -> str:
    """The class in the stylesheet, and with `$` before it the variable for the colour."""
    return f"player-{colour % MAX_PLAYERS}"


PLAYER_CLASSES = {player_class(colour) for colour in range(MAX_PLAYERS)}


def coloured(name: str, colour: int) -> Content:
    return Content.styled(name, f"bold ${player_class(colour)}")


def default_theme() -> str:
    """Some terminals tell their colours, as "0;15" for black on white."""
    background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
    return LIGHT.name if background in _LIGHT_BACKGROUNDS else DARK.name


def ansi_theme(dark: bool) -> Theme:
    """For a terminal of 16 colours or none: its own background, and reversed text for the focus."""
    base = BUILTIN_THEMES["ansi-dark" if dark else "ansi-light"]
    return Theme(
        "plain-dark" if dark else "plain-light",
        ansi=True,
        dark=dark,
        primary="ansi_yellow" if dark else "ansi_magenta",
        accent="ansi_cyan" if dark else "ansi_blue",
        success="ansi_green",
        error="ansi_red",
        variables=base.variables
        | {
            "text-muted": "ansi_default",
            "border": "ansi_cyan" if dark else "ansi_blue",
            "border-blurred": "ansi_bright_black",
            "block-cursor-foreground": "ansi_default",
            "block-cursor-background": "ansi_default",
            "block-cursor-text-style": "bold reverse",
            "block-cursor-blurred-text-style": "bold",
        },
    )


def completed(theme: Theme) -> Theme:
    """Any theme, with the variables that the stylesheet needs beyond Textual's own."""
    if theme.ansi:
        players, die, pip = _PLAYERS_IN_ANSI, "ansi_default", "ansi_default"
    elif theme.dark:
        players, die, pip = _PLAYERS_ON_DARK, "#f1efe8", "#1b1d24"
    else:
        players, die, pip = _PLAYERS_ON_LIGHT, "#343845", "#fbfaf7"
    seats = {f"player-{seat}": colour for seat, colour in enumerate(players)}
    dice = {"die": die, "pip": pip, "held-die": "#f4c361", "held-pip": "#1b1d24"}
    return replace(theme, variables=seats | dice | _quiet_text(theme) | theme.variables)


def _quiet_text(theme: Theme) -> dict[str, str]:
    """Textual's own are shares of an automatic colour, which styled text cannot use."""
    if theme.ansi:
        return {}
    colours = theme.to_color_system()
    paper = colours.background or Color.parse("#121212" if theme.dark else "#efefef")
    ink = colours.foreground or paper.inverse
    return {"text-muted": paper.blend(ink, 0.7).hex, "text-disabled": paper.blend(ink, 0.45).hex}
