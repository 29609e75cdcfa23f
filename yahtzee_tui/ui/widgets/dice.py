"""Five dice, as large as there is room for: solid where the terminal can, else in outline."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar, NamedTuple

from textual.message import Message
from textual.reactive import var
from textual.timer import Timer
from textual.widget import Widget

from yahtzee_tui.engine import Dice, Roll
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, POSITIONS, five_alike
from yahtzee_tui.engine.record import BLANK
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.shell import shell_of
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, fitted

_PIPS = {
    0: ("   ", "   ", "   "),
    1: ("   ", " ● ", "   "),
    2: ("●  ", "   ", "  ●"),
    3: ("●  ", " ● ", "  ●"),
    4: ("● ●", "   ", "● ●"),
    5: ("● ●", " ● ", "● ●"),
    6: ("● ●", "● ●", "● ●"),
}
# The top, the sides and the bottom of a frame.
_SOLID = ("▗▄▖", "▐ ▌", "▝▀▘")
_OUTLINE = ("╭─╮", "│ │", "╰─╯")
_HEAVY_OUTLINE = ("┏━┓", "┃ ┃", "┗━┛")

_FRAME_SECONDS = 0.055
_TUMBLE_FRAMES, _CHEER_FRAMES, _FRAMES_PER_GLINT = 5, 24, 2


class _Size(NamedTuple):
    width: int
    height: int
    pip_gap: int


_TINY, _SMALL, _MEDIUM, _LARGE = _Size(5, 3, 0), _Size(7, 3, 1), _Size(9, 5, 1), _Size(13, 7, 2)


class Tray(NamedTuple):
    """What the dice show. A face of 0 is a die not rolled yet. The sets hold positions, from 0."""

    faces: Dice = (0,) * DICE_COUNT
    held: frozenset[int] = frozenset()
    advised: frozenset[int] = frozenset()
    shining: frozenset[int] = frozenset()
    order: tuple[int, ...] = tuple(range(DICE_COUNT))
    """The positions from left to right."""
    numbered: bool = True

    def in_order(self) -> "Tray":
        return self._replace(order=tuple(sorted(self.order, key=self.faces.__getitem__)))


class DiceRow(LineWidget):
    """It takes 29×4, 39×4, 49×6 or 69×8 cells, the captions included."""

    COMPONENT_CLASSES: ClassVar = {
        *("die", "die-edge", "held-die", "held-die-edge"),
        *("key", "advice", "muted", "ruled"),
    }

    tray = var(Tray())

    @dataclass
    class Clicked(Message):
        """On a die, or its caption."""

        position: int

    def watch_tray(self) -> None:
        self.redraw()

    def clicked(self, target: Hashable) -> None:
        assert isinstance(target, int)
        self.post_message(self.Clicked(target))

    def draw(self) -> list[Line]:
        tray, (width, height) = self.tray, self.size
        fitting = (
            size
            for size in (_LARGE, _MEDIUM, _SMALL)
            if size.height < height and DICE_COUNT * (size.width + 1) <= width + 1
        )
        size = next(fitting, _TINY)
        margin = max(0, width + 1 - DICE_COUNT * (size.width + 1)) // 2
        lines = [[Span(" " * margin)] for _row in range(size.height + 1)]
        solid = shell_of(self).solid
        for number, position in enumerate(tray.order, start=1):
            gold = position in tray.held | tray.shining
            rows = _die(tray.faces[position], size, solid, gold, position)
            caption = [self._caption(number, position, size.width)]
            for line, row in zip(lines, [*rows, caption], strict=True):
                line += [*row, Span(" ")]
        return lines

    def _caption(self, number: int, position: int, width: int) -> Span:
        text, look = str(number) if self.tray.numbered else "", "muted"
        if position in self.tray.held:
            text, look = _("{number} held", number=text), "key"
        if position in self.tray.advised:
            starred = f"★ {text}".strip()
            text, look = starred if len(starred) <= width else f"★ {number} ✓", "advice"
        return Span(fitted(text, width, "centre"), look, position)


class Animation:
    """The tumble of a roll and the cheer for five alike. The game never waits for either."""

    def __init__(self, owner: Widget, redraw: Callable[[], None]) -> None:
        self._owner, self._redraw = owner, redraw
        self._timer: Timer | None = None
        self._rolled: Collection[int] = ()
        self._swept: Dice = ()
        self._frame = self._frames = 0

    @property
    def running(self) -> bool:
        return self._timer is not None

    @property
    def tumbling(self) -> bool:
        return self.running and bool(self._rolled) and self._frame < _TUMBLE_FRAMES

    def tumble(self, roll: Roll) -> None:
        cheer = _CHEER_FRAMES if five_alike(roll.faces) else 0
        self._run(_TUMBLE_FRAMES + cheer, rolled=set(POSITIONS) - roll.kept)

    def cheer(self) -> None:
        self._run(_CHEER_FRAMES)

    def sweep(self, faces: Dice) -> None:
        """Clear a turn's last dice away, one by one."""
        self._run(len(faces) + 1, swept=faces)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def applied_to(self, tray: Tray) -> Tray:
        if not self.running:
            return tray
        if self._swept:
            return tray._replace(faces=(BLANK,) * self._frame + self._swept[self._frame :])
        if self.tumbling:
            faces = (
                self._passing_face(face, at) if at in self._rolled else face
                for at, face in enumerate(tray.faces)
            )
            return tray._replace(faces=tuple(faces))
        glint = self._frame // _FRAMES_PER_GLINT
        return tray._replace(shining=frozenset(at for at in POSITIONS if (at - glint) % 3))

    def _passing_face(self, face: int, position: int) -> int:
        """Neighbours count in opposite directions, so that they do not seem to move as one."""
        step = self._frame if position % 2 else -self._frame
        return FACES[(face + position + step) % len(FACES)]

    def _run(self, frames: int, rolled: Collection[int] = (), swept: Dice = ()) -> None:
        self.stop()
        self._frame, self._frames, self._rolled, self._swept = 0, frames, rolled, swept
        if shell_of(self._owner).settings.animation:
            self._timer = self._owner.set_interval(_FRAME_SECONDS, self._advance)

    def _advance(self) -> None:
        self._frame += 1
        if self._frame >= self._frames:
            self.stop()
        self._redraw()


@cache
def _die(face: int, size: _Size, solid: bool, gold: bool, position: int) -> list[Line]:
    pips = [(" " * size.pip_gap).join(row) for row in _PIPS[face]]
    if solid and face:
        fill = "held-die" if gold else "die"
        frame, edge = _SOLID, f"{fill}-edge"
        if size is _SMALL:
            return [[Span(row.center(size.width), fill, position)] for row in pips]
    else:
        frame = _HEAVY_OUTLINE if gold else _OUTLINE
        fill = edge = "key" if gold else "" if face else "ruled"
    spaced = [pips[0], "", pips[1], "", pips[2]]
    inside = {_MEDIUM: pips, _LARGE: spaced}.get(size, [str(face or "")])
    inner = size.width - 2
    top, sides, bottom = frame
    return [
        [Span(top[0] + top[1] * inner + top[2], edge, position)],
        *(
            [
                Span(sides[0], edge, position),
                Span(row.center(inner), fill, position),
                Span(sides[2], edge, position),
            ]
            for row in inside
        ),
        [Span(bottom[0] + bottom[1] * inner + bottom[2], edge, position)],
    ]
