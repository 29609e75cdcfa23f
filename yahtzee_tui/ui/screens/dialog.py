"""A question in a frame, over the screen that asks it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from yahtzee_tui.i18n import _
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.picture import Line, Picture, Span, inked, joined, width_of, wrapped
from yahtzee_tui.ui.screens.form import Form
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.controls import HEAVY_FRAME, chip, framed
from yahtzee_tui.ui.widgets.field import NameField

_TEXT_WIDTH = 68
_FIELD = "edit"


class Answer(NamedTuple):
    """`then` may give a further dialog, to take this one's place."""

    key: str
    label: str
    then: Callable[[], object] | None = None


class Dialog(Form):
    """Enter gives the first answer, so that one is the safe one. Esc gives none."""

    BINDINGS = bind({key: f"answer_key('{key}')" for key in "yn123"})

    def __init__(
        self, below: Page, question: str, answers: Sequence[Answer], name: NameField | None = None
    ) -> None:
        super().__init__(below.rules)
        self._below, self.question, self._answers, self._typed = below, question, answers, name
        self.control = self.controls()[0][0]

    def controls(self) -> list[list[str]]:
        answers = [f"answer({index})" for index in range(len(self._answers))]
        return [[_FIELD], answers] if self._typed else [answers]

    def field(self) -> NameField | None:
        return self._typed if self.control == _FIELD else None

    def top_line(self) -> list[Span]:
        return self._below.top_line()

    def top_aside(self) -> str:
        return self._below.top_aside()

    def hints(self) -> list[Hint]:
        return [
            Hint("←→", _("choose"), "next_control(1)"),
            Hint("enter", _("confirm"), "press"),
            Hint("esc", _("cancel"), "back"),
        ]

    def paint(self, picture: Picture) -> None:
        self._below.paint(picture)
        picture.rows = [inked(row, action="") for row in picture.rows]
        lines: list[Line] = [*wrapped(self.question, _TEXT_WIDTH, Ink.STRONG), []]
        if self._typed:
            lines += [self._typed.line("", self.control == _FIELD, _FIELD), []]
        buttons = (
            chip(answer.label, action, answer.key, self.control == action)
            for answer, action in zip(self._answers, self.controls()[-1], strict=True)
        )
        lines.append(joined(buttons, "  "))
        width = max(map(width_of, lines)) + 6
        box = framed([[Span("  "), *line] for line in lines], width, Ink.ACCENT, HEAVY_FRAME)
        region = self._below.dialog_region()
        picture.put(region.x + (region.width - width) // 2, region.y, *box)

    def action_edit(self) -> None:
        self.control = _FIELD

    async def action_press(self) -> None:
        if self.control == _FIELD:
            self.action_answer(0)
        else:
            await super().action_press()

    def action_answer_key(self, key: str) -> None:
        for index, answer in enumerate(self._answers):
            if answer.key == key:
                self.action_answer(index)

    def action_answer(self, index: int) -> None:
        then = self._answers[index].then
        outcome = then and then()  # if it is refused, the dialog stays and says why
        if isinstance(outcome, Dialog):
            self.app.switch_screen(outcome)
        else:
            self.app.pop_screen()
