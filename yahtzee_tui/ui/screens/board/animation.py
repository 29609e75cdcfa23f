"""The tumble of a roll and the cheer for a Yahtzee. Only the picture waits; the game never does."""

from collections.abc import Collection

from textual.timer import Timer

from yahtzee_tui.engine import Dice, Roll
from yahtzee_tui.engine.dice import FACES, POSITIONS, five_alike
from yahtzee_tui.engine.record import BLANK
from yahtzee_tui.ui.screens.turn import TurnScreen
from yahtzee_tui.ui.widgets.dice import Tray

_FRAME_SECONDS = 0.055
_TUMBLE_FRAMES = 5
_CHEER_FRAMES = 24
_FRAMES_PER_GLINT = 2


class Animation:
    def __init__(self, screen: TurnScreen) -> None:
        self._screen = screen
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
        if self._screen.app.settings.animation:
            self._timer = self._screen.set_interval(_FRAME_SECONDS, self._advance)

    def _advance(self) -> None:
        self._frame += 1
        if self._frame >= self._frames:
            self.stop()
        self._screen.redraw()
