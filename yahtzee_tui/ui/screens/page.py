"""What every full screen shares: a body between the top line and the line of keys."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import N_, _, pgettext
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.ui.navigation import OpenHelp
from yahtzee_tui.ui.shell import Shell
from yahtzee_tui.ui.widgets.bars import Hint, KeyBar, TopBar
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.views.faults import fault_text, not_saved_text
from yahtzee_tui.views.news import news_text

SMALLEST, NORMAL, LARGE = Size(44, 20), Size(80, 24), Size(120, 36)
_TALL = 28
_KEY_NAMES = {"escape": "esc", "plus": "+", "left": "←", "right": "→", "up": "↑", "down": "↓"}


class Page(Screen[None]):
    """It has the class -narrow, -normal or -large, and -tall where there are lines to spare."""

    app: Shell

    AUTO_FOCUS = ""
    HEADING = ""
    HAS_CONTROLS = True
    BINDINGS: ClassVar = [
        Binding("escape", "back", N_("back")),
        Binding("question_mark,f1", "help", N_("help")),
        Binding("q", "app.quit", N_("quit")),
    ]

    def __init__(self) -> None:
        super().__init__()
        if self.HAS_CONTROLS:
            self.app.read_styles(self.css_path)

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def top_line(self) -> list[Span]:
        return [Span(_(self.HEADING), "strong")] if self.HEADING else []

    def top_aside(self) -> str:
        return ""

    @property
    def rules(self) -> RuleSet:
        """Those that the help explains."""
        return self.app.settings.rules

    def hints(self) -> list[Hint]:
        """The footer: by default, each binding that is shown and that `check_action` allows."""
        return [
            Hint(_key_name(binding), _(binding.description), binding.action)
            for binding in self._described_bindings()
            if binding.show and self.check_action(binding.action.partition("(")[0], ())
        ]

    def last_hints(self) -> list[Hint]:
        """For a page that makes its own footer."""
        return [Hint(_help_key(), _("help"), "help"), Hint("q", _("quit"), "app.quit")]

    @classmethod
    def keys(cls) -> list[tuple[str, str]]:
        """For the help: each binding's key, with its tooltip or else its description."""
        return [
            (_key_name(binding), _(binding.tooltip or binding.description))
            for binding in cls._described_bindings()
        ]

    def update_bars(self) -> None:
        """To be called when the top line, the hints or the saving may have changed."""
        self._top.parts, self._top.aside = tuple(self.top_line()), self.top_aside()
        self._keys.hints = tuple(self.hints())
        self._top.warning = self._warning()
        for item in self.app.store.database.take_news():
            self.app.exit_lines[object()] = news_text(item)
            self.complain(news_text(item))

    def tell(self, text: str) -> None:
        self.notify(text, markup=False)

    def complain(self, text: str) -> None:
        self.notify(text, severity="error", markup=False, timeout=10)

    @contextmanager
    def storage_faults(self) -> Iterator[None]:
        """Within this, a database that cannot be used ends the block with a complaint."""
        try:
            yield
        except StorageError as error:
            self.complain(fault_text(error))

    @contextmanager
    def acting(self) -> Iterator[None]:
        """The app puts this around each action."""
        with self.storage_faults():
            yield

    @property
    def too_small(self) -> bool:
        return not _holds(self.app.size, SMALLEST)

    @property
    def size_class(self) -> str:
        if not _holds(self.app.size, NORMAL):
            return "-narrow"
        return "-large" if _holds(self.app.size, LARGE) else "-normal"

    def compose(self) -> ComposeResult:
        self._top, self._keys = TopBar(), KeyBar()
        self._set_size_classes()
        yield self._top
        yield from self.compose_body()
        yield self._keys

    async def recompose(self) -> None:
        """For a change of language. The focus stays, if its widget has an id."""
        focused = self.focused and self.focused.id
        await super().recompose()
        self.update_bars()
        if focused:
            self.query(f"#{focused}").focus()

    def on_mount(self) -> None:
        self.update_bars()
        self.bindings_updated_signal.subscribe(self, lambda _screen: self.update_bars())

    @on(events.ScreenResume)
    def _come_to_the_top(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they are fresh from the mount, or from a change of theme
        self.update_bars()

    @on(events.Resize)
    async def _fit_the_window(self) -> None:
        self._set_size_classes()
        await self.query_children("#too-small").remove()
        if self.too_small:
            now, needed = (f"{size.width}x{size.height}" for size in (self.app.size, SMALLEST))
            text = _(
                "The window is {now}. Make it at least {needed} to go on; q quits.",
                now=now,
                needed=needed,
            )
            await self.mount(Static(Content(text), id="too-small"))

    async def on_key_bar_clicked(self, message: KeyBar.Clicked) -> None:
        await self.run_action(message.action)

    def action_back(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        self.post_message(OpenHelp())

    def action_more(self) -> None:
        """The keys that the footer has no room for, as buttons."""
        from yahtzee_tui.ui.screens.dialog import Answer, Question

        answers = [
            Answer(hint.key, hint.label, hint.action) for hint in self.hints() if hint.action
        ]
        self.app.push_screen(Question("", answers), self._run_chosen)

    async def _run_chosen(self, action: str | None) -> None:
        if action:
            await self.run_action(action)

    def _warning(self) -> str:
        if error := self.app.games.save_error:
            return not_saved_text(error)
        covers_the_game = self in self.app.screen_stack[2:]  # the first is only a backdrop
        if self.app.awaited and covers_the_game:
            return _("Your turn: Esc goes back to the game.")
        return ""

    def _set_size_classes(self) -> None:
        classes = {name: name == self.size_class for name in ("-narrow", "-normal", "-large")}
        classes["-tall"] = self.app.size.height >= _TALL
        if any(self.has_class(name) != wanted for name, wanted in classes.items()):
            self.update_classes(classes, animate=False)

    @classmethod
    def _described_bindings(cls) -> list[Binding]:
        """A subclass's own come first, and hide those of its bases for the same key or action."""
        found: list[Binding] = []
        for page in cls.__mro__:
            if issubclass(page, Page):
                taken = {each.key for each in found} | {each.action for each in found}
                own = vars(page).get("BINDINGS", [])
                found += [each for each in own if not {each.key, each.action} & taken]
        return [binding for binding in found if binding.description]


def _holds(size: Size, least: Size) -> bool:
    return size.width >= least.width and size.height >= least.height


def _key_name(binding: Binding) -> str:
    key = binding.key.partition(",")[0]
    if key == "question_mark":
        return _help_key()
    return binding.key_display or _KEY_NAMES.get(key, key)


def _help_key() -> str:
    return pgettext("the key for help that this language's keyboard has", "?")
