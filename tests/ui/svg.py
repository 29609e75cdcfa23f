"""The screen as an SVG picture. Each character stands in its cell, whatever the font."""

import unicodedata
from html import escape

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style
from rich.terminal_theme import MONOKAI

CELL_WIDTH, CELL_HEIGHT = 10, 20
MARGIN = 10
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
# A terminal fills these parts of a cell to the edge, as no font does: left, top, width, height.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
    "▘": (0, 0, 0.5, 0.5),
    "▝": (0.5, 0, 0.5, 0.5),
    "▖": (0, 0.5, 0.5, 0.5),
    "▗": (0.5, 0.5, 0.5, 0.5),
}
WAYS = {"LEFT": [(-1, 0)], "RIGHT": [(1, 0)], "UP": [(0, -1)], "DOWN": [(0, 1)]}
WAYS |= {"HORIZONTAL": WAYS["LEFT"] + WAYS["RIGHT"], "VERTICAL": WAYS["UP"] + WAYS["DOWN"]}


def svg_of(strips):
    """One line of the file for each row of the screen, so that a diff can be read."""
    strips = [strip.simplify() for strip in strips]
    width = strips[0].cell_length * CELL_WIDTH + 2 * MARGIN
    height = len(strips) * CELL_HEIGHT + 2 * MARGIN
    paper = _colours(next(iter(strips[0])).style)[1]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-family="{FONTS}" font-size="16.6" shape-rendering="crispEdges">',
            f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>',
            *(_row(strip, MARGIN + y * CELL_HEIGHT, paper) for y, strip in enumerate(strips)),
            "</svg>\n",
        ]
    )


def _row(strip, y, paper):
    behind, in_front = [], []
    x = MARGIN
    for text, style, _ in strip:
        style = style or Style.null()
        ink, background = _colours(style)
        if background != paper:
            behind.append(_rect(x, y, cell_len(text) * CELL_WIDTH, CELL_HEIGHT, background))
        letters = []
        for letter in text:
            if letter in BLOCKS:
                left, top, width, height = BLOCKS[letter]
                corner = x + left * CELL_WIDTH, y + top * CELL_HEIGHT
                in_front.append(_rect(*corner, width * CELL_WIDTH, height * CELL_HEIGHT, ink))
            elif "─" <= letter <= "╿" and letter not in "╱╲╳":
                in_front.append(_strokes(letter, x, y, ink))
            elif letter == " " or not letters or letters[-1][2] != x or not letter.isalnum():
                letters.append([x, letter, x + CELL_WIDTH * letter.isalnum()])
            else:
                letters[-1][1:] = letters[-1][1] + letter, x + CELL_WIDTH
            x += cell_len(letter) * CELL_WIDTH
        words = "".join(f'<tspan x="{at}">{escape(w)}</tspan>' for at, w, _ in letters if w != " ")
        if words:
            weight = ' font-weight="bold"' if style.bold else ""
            in_front.append(f'<text y="{y + 15}" fill="{ink}"{weight}>{words}</text>')
    return "".join(behind + in_front)


def _strokes(letter, x, y, ink):
    """A box-drawing character, which must meet its neighbours at the edges of its cell."""
    words = unicodedata.name(letter).split()
    ways = [way for word in words for way in WAYS.get(word, [])]
    middle = f"{x + CELL_WIDTH / 2:g} {y + CELL_HEIGHT / 2:g}"
    ends = [
        f"{x + CELL_WIDTH * (1 + right) / 2:g} {y + CELL_HEIGHT * (1 + down) / 2:g}"
        for right, down in ways
    ]
    path = (
        f"M{ends[0]}Q{middle} {ends[1]}"
        if "ARC" in words
        else f"M{middle}L" + f" {middle} ".join(ends)
    )
    width = 3 if "HEAVY" in words else 1
    return f'<path d="{path}" stroke="{ink}" stroke-width="{width}" fill="none"/>'


def _colours(style):
    ink = (style.color or Color.default()).get_truecolor(MONOKAI)
    background = (style.bgcolor or Color.default()).get_truecolor(MONOKAI, foreground=False)
    return (background.hex, ink.hex) if style.reverse else (ink.hex, background.hex)


def _rect(x, y, width, height, fill):
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}"/>'
