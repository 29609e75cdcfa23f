"""Textual's controls, one line high and usable without colour."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import widgets
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Label, Select

from yahtzee_tui.engine.players import is_showable

Value = TypeVar("Value")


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


class Chooser(Select[Value], inherit_bindings=False):
    """Left and Right turn it without opening it. Up and Down are left to the form."""

    DEFAULT_CSS = "Chooser SelectCurrent #label { text-wrap: nowrap; text-overflow: ellipsis; }"
    BINDINGS: ClassVar = [
        Binding("enter,space", "show_overlay"),
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
    ]

    def __init__(self, labels: Mapping[Value, str], value: Value, id: str | None = None) -> None:
        """The labels are plain text. Unlike a Select, it posts Changed only for a new value."""
        options = [(Text(label), each) for each, label in labels.items()]
        super().__init__(options, value=value, allow_blank=False, id=id)
        self._offered, self._first = list(labels), value

    def on_mount(self) -> None:
        with self.prevent(Select.Changed):
            self.value = self._first

    def action_turn(self, step: int) -> None:
        at = next(at for at, each in enumerate(self._offered) if each == self.value)
        self.value = self._offered[(at + step) % len(self._offered)]


class Toggle(Checkbox, inherit_css=False):
    """Its state is a mark, where a Checkbox's is only a colour."""

    DEFAULT_CSS = """
    Toggle {
        width: 100%;
        height: 1;
        padding: 0 1;
        pointer: pointer;
        &:hover { background: $block-hover-background; }
        &:focus {
            color: $block-cursor-foreground;
            background: $block-cursor-background;
            text-style: $block-cursor-text-style;
        }
    }
    """

    def __init__(self, label: str, value: bool, id: str | None = None) -> None:
        super().__init__(Content(label), value, id=id)

    def render(self) -> Content:
        return Content.assemble(("[✓] " if self.value else "[ ] ", "bold"), self.label)


class Field(HorizontalGroup):
    """A label, and the controls that it names."""

    DEFAULT_CSS = """
    Field > Label { width: 1fr; padding-left: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    Field > Chooser, Field > Input { width: 1fr; }
    """

    def __init__(self, label: str, *controls: Widget) -> None:
        super().__init__(Label(Content(label)), *controls)


class NameInput(Input):
    """Pasted text is cut to fit, and loses what a terminal would obey instead of show."""

    def __init__(self, name: str, longest: int, id: str | None = None) -> None:
        super().__init__(name, id=id)
        self._longest = longest

    def on_blur(self) -> None:
        """A name that is longer than its field shows its start."""
        self.scroll_home(animate=False, force=True)

    def replace(self, text: str, start: int, end: int) -> None:
        room = self._longest - len(self.value) + abs(end - start)
        shown = "".join(filter(is_showable, text.replace("\t", " ")))
        super().replace(shown[:room], start, end)
