"""Textual's Button, as the game uses it everywhere."""

from textual import widgets
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip

from yahtzee_tui.ui.textual_internals import repaint

_IDLE_OPACITY = 0.75


class Button(widgets.Button, inherit_css=False):
    """One line high, with the key that presses it, and as quick as the player's clicks."""

    def __init__(
        self,
        label: str,
        action: str | None = None,
        *,
        key: str = "",
        primary: bool = False,
        focusable: bool = True,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        """`label` is plain text. A press runs the screen's `action`, or else posts Pressed."""
        super().__init__(
            Content.assemble((f"{key} ", "bold") if key else "", label),
            "primary" if primary else "default",
            action=action and f"screen.{action}",
            id=id,
            classes=classes,
        )
        self.can_focus = focusable
        self.active_effect_duration = 0  # during the effect, a second click would be dropped


class RollButton(Button):
    """Most keys change its label. It has only a few, and each is painted just once."""

    def __init__(self) -> None:
        self._painted: dict[object, list[Strip]] = {}
        super().__init__("", "roll", primary=True, focusable=False, id="roll")

    def show(self, label: str, idle: bool) -> None:
        """An idle button fades. A class for that would cost the key a millisecond of restyling."""
        self.label = Content(label)
        self.styles.opacity = _IDLE_OPACITY if idle else 1.0
        repaint(self, ())  # in the same frame as the dice, not the next

    def render_lines(self, crop: Region) -> list[Strip]:
        look = str(self.label), self.styles.opacity, self.outer_size, crop
        if look not in self._painted:
            self._painted[look] = super().render_lines(crop)
        return self._painted[look]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painted.clear()
