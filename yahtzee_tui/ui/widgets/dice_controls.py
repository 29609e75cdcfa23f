"""What stands beside the dice: the Roll button, or the faces to set real dice with."""

from yahtzee_tui.engine.dice import DICE_COUNT, FACES, ROLLS_PER_TURN
from yahtzee_tui.i18n import _, ngettext
from yahtzee_tui.ui.picture import Line, Span, joined, padded
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.controls import button, chip

CONTROLS_WIDTH = 27


def roll_controls(rolls_left: int, held: int) -> list[Line]:
    if not rolls_left:
        label, ink = _("No rolls left"), Ink.FAINT
    elif held == DICE_COUNT:
        label, ink = _("All five are held"), Ink.FAINT
    else:
        label = ngettext("Roll {count} die", "Roll {count} dice", DICE_COUNT - held)
        ink = Ink.ACCENT
    return [*button(label, "roll", CONTROLS_WIDTH, ink), _rolls_left(rolls_left)]


def skip_controls(rolls_left: int) -> list[Line]:
    return [*button(_("Skip ahead"), "roll", CONTROLS_WIDTH, Ink.PLAIN), _rolls_left(rolls_left)]


def face_controls() -> list[Line]:
    keys = [Span("│", Ink.FAINT)]
    for face in FACES:
        keys += [Span(f" {face} ", Ink.ACCENT, f"number({face})"), Span("│", Ink.FAINT)]
    rules = ["───"] * len(FACES)
    return [
        [Span(f"╭{'┬'.join(rules)}╮", Ink.FAINT)],
        keys,
        [Span(f"╰{'┴'.join(rules)}╯", Ink.FAINT)],
        joined([chip(_("Erase one"), "erase"), chip(_("Clear"), "clear")]),
    ]


def assisted_mark() -> Line:
    return [Span(padded(_("Assisted: no high score"), CONTROLS_WIDTH, "centre"), Ink.MUTED)]


def _rolls_left(count: int) -> Line:
    dots = "●" * count + "○" * (ROLLS_PER_TURN - count)
    text = ngettext("{count} roll left", "{count} rolls left", count)
    return [Span(padded(f"{' '.join(dots)}  {text}", CONTROLS_WIDTH, "centre"), Ink.MUTED)]
