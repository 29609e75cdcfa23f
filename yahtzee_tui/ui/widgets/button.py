"""Textual's Button, as the game uses it everywhere."""

from textual import widgets
from textual.content import Content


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
