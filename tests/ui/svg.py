"""The screen as an SVG picture. Each character stands in its cell, whatever the font."""

from html import escape

from rich.cells import cell_len

CELL_WIDTH, CELL_HEIGHT = 10, 20
MARGIN = 10
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
FULL_BLOCK = "█"  # a terminal fills its cell to the edge, as no font does


def svg_of(canvas):
    """One line of the file for each row of the screen, so that a diff can be read."""
    strips = [canvas.render_line(y).simplify() for y in range(canvas.size.height)]
    width = canvas.size.width * CELL_WIDTH + 2 * MARGIN
    height = canvas.size.height * CELL_HEIGHT + 2 * MARGIN
    paper = _colours(next(iter(strips[1])).style)[1]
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
        ink, background = _colours(style)
        if background != paper:
            behind.append(_rect(x, y, cell_len(text) * CELL_WIDTH, CELL_HEIGHT, background))
        letters = []
        for letter in text:
            if letter == FULL_BLOCK:
                in_front.append(_rect(x, y, CELL_WIDTH, CELL_HEIGHT, ink))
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


def _colours(style):
    ink, background = style.color.get_truecolor(), style.bgcolor.get_truecolor(foreground=False)
    return (background.hex, ink.hex) if style.reverse else (ink.hex, background.hex)


def _rect(x, y, width, height, fill):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>'
