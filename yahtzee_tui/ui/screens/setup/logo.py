"""The game's name, a letter to a die."""

from textual.content import Content
from textual.widget import Widget

from yahtzee_tui.ui.shell import shell_of

_WORD = "YAHTZEE"
_STROKES = (
    "▀▄ ▄▀|▄▀▀▀▄|█   █|▀▀█▀▀|▀▀▀▀█|█▀▀▀▀|█▀▀▀▀",
    "  █  |█▄▄▄█|█▀▀▀█|  █  | ▄█▀ |█▀▀▀ |█▀▀▀ ",
    "  █  |█   █|█   █|  █  |█▄▄▄▄|█▄▄▄▄|█▄▄▄▄",
)
_LARGE_HEIGHT = 5


class Logo(Widget):
    def render(self) -> Content:
        solid, large = shell_of(self).solid, self.size.height >= _LARGE_HEIGHT
        rows = [row.split("|") for row in _STROKES] if large and solid else [list(_WORD)]
        width = 9 if len(rows) > 1 else 5
        dice = [
            _die([row[at] for row in rows], width, solid, "" if at else "held-")
            for at in range(len(_WORD))
        ]
        return Content("\n").join(Content(" ").join(row) for row in zip(*dice, strict=True))


def _die(face: list[str], width: int, solid: bool, kind: str) -> list[Content]:
    if not solid:
        edge, sides = "─" * (width - 2), (f"│{row:^{width - 2}}│" for row in face)
        return [Content(row) for row in (f"╭{edge}╮", *sides, f"╰{edge}╯")]
    return [
        Content.styled("▄" * width, f"${kind}die"),
        *(Content.styled(row.center(width), f"bold ${kind}pip on ${kind}die") for row in face),
        Content.styled("▀" * width, f"${kind}die"),
    ]
