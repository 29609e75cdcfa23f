"""Small windows over a page."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import count
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from yahtzee_tui.engine.players import MAX_NAME_LENGTH
from yahtzee_tui.i18n import _
from yahtzee_tui.play.actions import Action
from yahtzee_tui.ui.shell import Shell, Window
from yahtzee_tui.ui.widgets.controls import Button, NameInput
from yahtzee_tui.views import offers

Result = TypeVar("Result")

_WIDEST_ROW = 38  # what a dialog holds in the narrowest window
_BUTTON_MARGINS = 5
_LONGEST_NUMBER = 3
_ROOM_FOR_GAPS = 24


class Dialog(Window[Result | None], ModalScreen[Result | None]):
    """A framed panel. Esc, or a click beside it, closes it with None."""

    BINDINGS: ClassVar = [
        Binding("escape", "dismiss"),
        Binding("q", "app.quit"),
        Binding("right,down", "app.focus_next"),
        Binding("left,up", "app.focus_previous"),
    ]

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog"):
            yield from self.compose_body()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss(None)


class Answer(NamedTuple, Generic[Result]):
    key: str
    label: str
    value: Result


class Question(Dialog[Result]):
    """Closes with the value of the answer given. The first has the focus: make it the safe one."""

    def __init__(self, text: str, answers: Sequence[Answer[Result]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._text, self._answers = text, answers

    def compose_body(self) -> ComposeResult:
        if self._text:
            yield Static(Content(self._text), classes="question")
        buttons = [
            Button(answer.label, f"answer({number})", key=answer.key)
            for number, answer in enumerate(self._answers)
        ]
        in_a_row = sum(len(each.label) + _BUTTON_MARGINS for each in self._answers) <= _WIDEST_ROW
        if in_a_row:
            yield HorizontalGroup(*buttons, classes="buttons")
        else:
            yield VerticalGroup(*buttons, classes="menu")

    def on_key(self, event: events.Key) -> None:
        for number, answer in enumerate(self._answers):
            if answer.key.lower() in (event.key, event.character):
                event.stop()
                self.action_answer(number)

    def action_answer(self, number: int) -> None:
        self.dismiss(self._answers[number].value)


def confirm(
    app: Shell,
    text: str,
    *,
    no: str,
    yes: str,
    then: Callable[[], Awaitable[None] | None],
    id: str | None = None,
) -> None:
    """Ask a question that is answered by y or n. Only a yes calls `then`."""

    async def answered(sure: bool | None) -> None:
        if sure and (rest := then()):
            await rest

    app.push_screen(Question(text, [Answer("n", no, False), Answer("y", yes, True)], id), answered)


class Prompt(Dialog[str]):
    """Closes with the line that was typed."""

    def __init__(self, prompt: str, text: str, digits: bool = False) -> None:
        super().__init__()
        self._prompt = prompt
        self._field = NameInput(text, _LONGEST_NUMBER if digits else MAX_NAME_LENGTH)
        self._field.restrict = "[0-9]*" if digits else None

    def compose_body(self) -> ComposeResult:
        yield Static(Content(self._prompt), classes="question")
        yield self._field
        with HorizontalGroup(classes="buttons apart"):
            yield Button(_("OK"), "submit", key="enter", primary=True)
            yield Button(_("Cancel"), "dismiss", key="esc")

    @on(Input.Submitted)
    def action_submit(self) -> None:
        self.dismiss(self._field.value)


def press(app: Shell, button: offers.Button, send: Callable[[Action], object]) -> None:
    """Ask what a view's button needs to know, and then `send` its action."""
    action, field = button.action, button.field

    def chosen(choice: offers.Button | None) -> None:
        if choice:
            press(app, choice, send)

    def typed(text: str | None) -> None:
        if action and field and text is not None:
            send(replace(action, **{field: int(text or 0) if field == "points" else text}))

    if button.choices:
        labels = [choice.label for choice in button.choices]
        keys = "ny" if labels == [_("No"), _("Yes")] else map(str, count(1))
        answers = [Answer(*each) for each in zip(keys, labels, button.choices, strict=False)]
        app.push_screen(Question(button.question or button.label, answers), chosen)
    elif field:
        app.push_screen(
            Prompt(button.question, str(getattr(action, field)), field == "points"), typed
        )
    elif button.question:
        yes = offers.Button(_("Yes"), action)
        press(app, replace(button, choices=(offers.Button(_("No")), yes)), send)
    elif action:
        send(action)


class Reading(Dialog[None]):
    """A few paragraphs, to be read and closed."""

    def __init__(self, paragraphs: Sequence[Content]) -> None:
        super().__init__()
        self._paragraphs = paragraphs

    def compose_body(self) -> ComposeResult:
        gap = "\n\n" if self.app.size.height >= _ROOM_FOR_GAPS else "\n"
        yield Static(Content(gap).join(self._paragraphs), classes="question")
        yield Button(_("Close"), "dismiss", key="esc")
