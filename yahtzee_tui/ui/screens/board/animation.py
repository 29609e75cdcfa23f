"""The tumble of a roll and the cheer for a Yahtzee. Only the picture waits; the game never does."""

from collections.abc import Collection
from dataclasses import replace

from textual.timer import Timer

from yahtzee_tui.engine import Dice, Game, Roll
from yahtzee_tui.engine.dice import FACES, POSITIONS, five_alike
from yahtzee_tui.storage.record import BLANK
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.dice import Tray

_FRAME_SECONDS = 0.055
_TUMBLE_FRAMES = 5
_CHEER_FRAMES = 24
_CHEER_FRAMES_PER_STEP = 2


class Animation:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._timer: Timer | None = None
        self._rolled: Collection[int] = ()
        self._swept: Dice = ()
        self._frame = self._tumble_frames = self._frames = 0

    @property
    def running(self) -> bool:
        return self._timer is not None

    @property
    def tumbling(self) -> bool:
        return self.running and self._frame < self._tumble_frames

    @property
    def cheer_step(self) -> int | None:
        if not self.running or self.tumbling or self._swept:
            return None
        return (self._frame - self._tumble_frames) // _CHEER_FRAMES_PER_STEP

    def after_move(self, game: Game) -> None:
        if isinstance(roll := game.moves[-1], Roll):
            self.start(set(POSITIONS) - roll.kept, cheer=five_alike(roll.faces))

    def start(self, rolled: Collection[int], cheer: bool) -> None:
        self._rolled, self._swept = rolled, ()
        self._tumble_frames = _TUMBLE_FRAMES * bool(rolled)
        self._run(self._tumble_frames + _CHEER_FRAMES * cheer)

    def sweep(self, faces: Dice) -> None:
        """Clear a turn's last dice from the table, one by one."""
        self._swept, self._tumble_frames = faces, 0
        self._run(len(faces) + 1)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def applied_to(self, tray: Tray) -> Tray:
        if self.running and self._swept:
            return replace(tray, faces=(BLANK,) * self._frame + self._swept[self._frame :])
        if self.tumbling:
            faces = (
                (face + self._frame * (at % 2 * 4 + 1) + at) % len(FACES) + 1
                if at in self._rolled
                else face
                for at, face in enumerate(tray.faces)
            )
            return replace(tray, faces=tuple(faces))
        if (step := self.cheer_step) is not None:
            return replace(tray, shining=[at for at in POSITIONS if (at - step) % 3])
        return tray

    def _run(self, frames: int) -> None:
        self.stop()
        self._frame, self._frames = 0, frames
        if frames and self._page.app.settings.animation:
            self._timer = self._page.set_interval(_FRAME_SECONDS, self._advance)

    def _advance(self) -> None:
        with self._page.acting():
            self._frame += 1
            if self._frame >= self._frames:
                self.stop()
