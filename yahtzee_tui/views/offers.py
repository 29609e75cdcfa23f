"""Buttons, each made only if its action is open to the viewer's device just now."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from yahtzee_tui.play.actions import Action
from yahtzee_tui.play.permissions import may
from yahtzee_tui.play.table import Table


class Button(Struct, frozen=True, omit_defaults=True):
    label: str
    action: Action | None = None
    """None for a button that only opens its `choices`."""
    question: str = ""
    """To be answered with a yes first; or, with `field`, the prompt for that."""
    field: Literal["name", "points", "code"] | None = None
    """The field of the action that the player types. The action has the value to start from."""
    choices: tuple["Button", ...] = ()
    chosen: bool = False
    """Among choices, the one that is in force."""


class Viewpoint(NamedTuple):
    """A table, and the device that looks at it."""

    table: Table
    device: str

    def may(self, action: Action) -> bool:
        return may(self.table, self.device, action)

    def offer(
        self,
        label: str,
        action: Action,
        question: str = "",
        field: Literal["name", "points", "code"] | None = None,
    ) -> Button | None:
        return Button(label, action, question, field) if self.may(action) else None


def menu(label: str, choices: Iterable[Button | None]) -> Button | None:
    offered = on_offer(*choices)
    return Button(label, choices=offered) if offered else None


def on_offer(*buttons: Button | None) -> tuple[Button, ...]:
    return tuple(button for button in buttons if button)
