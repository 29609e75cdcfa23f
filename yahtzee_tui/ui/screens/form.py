"""A screen with buttons and fields, among which the keyboard moves a focus."""

from textual import events

from yahtzee_tui.ui.keyboard import bind, typed_text
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.widgets.controls import backward
from yahtzee_tui.ui.widgets.field import NameField


class Form(Page):
    """A control is known by its action, which Enter runs as a click would.

    One whose action is named `change_...` is a chooser, which Left and Right turn.
    """

    BINDINGS = bind(
        {
            "tab": "next_control(1)",
            "shift+tab": "next_control(-1)",
            "right": "sideways(1)",
            "left": "sideways(-1)",
            "down": "next_row(1)",
            "up": "next_row(-1)",
            "enter,space": "press",
        }
    )

    control: str | None = None

    def controls(self) -> list[list[str]]:
        """Row by row."""
        raise NotImplementedError

    def field(self) -> NameField | None:
        """The text field that has the focus."""
        return None

    def take_text(self, event: events.Key | events.Paste) -> bool:
        field = self.field()
        if field is None or not self.fits:
            return False
        if isinstance(event, events.Paste):
            field.insert(event.text)
        elif text := typed_text(event):
            field.insert(text)
        elif not field.edit(event.key):
            return False
        self.notice = None
        self.update()
        return True

    def action_next_control(self, step: int) -> None:
        controls = [control for row in self.controls() for control in row]
        at = controls.index(self.control) + step if self.control in controls else 0
        self.control = controls[at % len(controls)]

    async def action_sideways(self, step: int) -> None:
        if self.control and self.control.startswith("change_"):
            await self.run_action(self.control if step > 0 else backward(self.control))
        else:
            self.action_next_control(step)

    def action_next_row(self, step: int) -> None:
        rows = self.controls()
        for number, row in enumerate(rows):
            if self.control in row:
                target = rows[(number + step) % len(rows)]
                self.control = target[row.index(self.control) if len(row) == len(target) else 0]
                return
        self.control = rows[0][0]

    async def action_press(self) -> None:
        if self.control:
            await self.run_action(self.control)
