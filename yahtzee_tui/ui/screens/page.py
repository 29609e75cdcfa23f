"""What every full screen shares: a body between the top line and the footer."""

from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar

from rich.cells import cell_len
from textual import events, on
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.notifications import Notification
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import Footer, Static

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import N_, _, pgettext, say
from yahtzee_tui.ui.screens.dialog import Answer, Question
from yahtzee_tui.ui.shell import SMALLEST, Window
from yahtzee_tui.ui.themes import PLAYER_CLASSES
from yahtzee_tui.ui.widgets.lines import Line, LineWidget, Span, fitted, width_of

NORMAL, LARGE = Size(80, 24), Size(120, 36)
_TALL = 28
_FADED = 0.45
_KEY_NAMES = {"escape": "esc", "plus": "+", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_KEY_NAMES |= {"f1": "F1", "f10": "…", "delete": "del"}
_LAST_IN_FOOTER = ["back", "help", "more", "app.quit"]
_FOOTER_MARGINS = 3  # around a key and its word


class TopBar(LineWidget):
    """Where room is short, the aside goes first, then the game's name, and then the gaps."""

    COMPONENT_CLASSES: ClassVar = {"key", "strong", "muted", "alarm", "tab", *PLAYER_CLASSES}

    warning = var("", toggle_class="-warning")
    """A second line, for as long as something is wrong."""

    _parts: Line
    _aside = ""

    def show(self, parts: Line, aside: str, warning: str) -> None:
        self._parts, self._aside, self.warning = parts, aside, warning
        self.redraw()

    def draw(self) -> list[Line]:
        width, named = self.size.width - 2, [Span("Yahtzee", "key"), *self._parts]
        for parts, gap in ((named, 3), (self._parts, 3), (self._parts, 2)):
            line = [span for part in parts for span in (Span(" " * gap), part)][1:]
            if width_of(line) <= width:
                break
        spare = width - width_of(line)
        if spare < 0:
            longest = max(line, key=lambda span: cell_len(span.text))
            cut = longest._replace(text=fitted(longest.text, cell_len(longest.text) + spare))
            line[line.index(longest)] = cut
        elif spare > cell_len(self._aside) + 1:
            line.append(Span(fitted(self._aside, spare, "right"), "muted"))
        return [[Span(" "), *line], [Span(fitted(f" ! {self.warning}", width + 2), "alarm")]]


class Keys(Footer):
    """Textual's Footer, rebuilt only when it would read differently."""

    _shown: list[Binding] | None = None
    _faded: Collection[str] = ()

    def bindings_changed(self, screen: Screen[object]) -> None:
        shown = [each.binding for each in screen.active_bindings.values()]
        if shown != self._shown:
            self._shown = shown
            super().bindings_changed(screen)
            if not self.app.app_focus:  # a table goes on while its window is in the background
                self.refresh(recompose=True)

    def fade(self, actions: Collection[str]) -> None:
        """Far cheaper than to rebuild it without them."""
        self._faded = actions
        for key in self.children:
            idle = getattr(key, "action", "").partition("(")[0] in actions
            key.styles.text_opacity = _FADED if idle else 1.0

    async def recompose(self) -> None:
        await super().recompose()
        self.fade(self._faded)


class Page(Window[None]):
    """It has the class -narrow, -normal or -large, and -tall where there are lines to spare."""

    AUTO_FOCUS = ""
    HEADING = ""
    BINDINGS: ClassVar = [
        Binding("escape", "back", N_("back")),
        Binding("question_mark,f1", "help", N_("help")),
        Binding("q", "app.quit", N_("quit")),
        Binding("f10", "more"),
    ]

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def top_line(self) -> list[Span]:
        return [Span(_(self.HEADING), "strong")] if self.HEADING else []

    def top_aside(self) -> str:
        return ""

    def warning(self) -> str:
        """A second top line, for as long as something is wrong."""
        covers_the_game = self in self.app.screen_stack[2:]  # the first is only a backdrop
        if self.app.awaited and covers_the_game:
            return _("Your turn: Esc goes back to the game.")
        return ""

    def shows(self, action: str) -> bool:
        """Whether the footer offers it. Unlike `check_action`, this leaves the key working."""
        return True

    @property
    def rules(self) -> RuleSet:
        """Those that the help explains."""
        return self.app.settings.rules

    @property
    def size_class(self) -> str:
        if not _holds(self.app.size, NORMAL):
            return "-narrow"
        return "-large" if _holds(self.app.size, LARGE) else "-normal"

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """What the footer shows: the keys that fit, and one for the rest."""
        shown, room = self._offered(), self.app.size.width
        if sum(map(_footer_width, shown)) > room:
            spare = [each for each in shown if each.action not in {"back", "app.quit"}]
            shown = [each for each in shown if each not in spare]
            shown.append(Binding("f10", "more", _("more")))
            for binding in spare:
                if sum(map(_footer_width, [*shown, binding])) <= room:
                    shown.append(binding)
        return {each.key: ActiveBinding(self, each, True) for each in _in_order(shown)}

    @classmethod
    def keys(cls) -> list[tuple[str, str]]:
        """For the help: each binding's key, with its tooltip or else its description.

        A subclass's own come first, and hide those of its bases for the same key or action.
        """
        found: list[Binding] = []
        for page in cls.__mro__:
            if issubclass(page, Page):
                taken = {each.key for each in found} | {each.action for each in found}
                own = vars(page).get("BINDINGS", [])
                found += [each for each in own if not {each.key, each.action} & taken]
        described = (each for each in found if each.description)
        return [(key_name(each), _(each.tooltip or each.description)) for each in described]

    def update_bars(self) -> None:
        """To be called when the top line, the keys or the saving may have changed."""
        self.update_top()
        self.refresh_bindings()

    def update_top(self) -> None:
        self._top.show(self.top_line(), self.top_aside(), self.warning())
        for item in self.app.store.database.take_news():
            self.app.exit_lines[object()] = say(item)
            self.complain(say(item))

    def compose(self) -> ComposeResult:
        self._top, self.footer = TopBar(), Keys()
        self._top.show([], "", "")
        self._notice = Static(id="notice")
        self._size_warning = Static(id="too-small")
        self._set_size_classes()
        yield self._top
        yield self._notice
        yield from self.compose_body()
        yield self.footer
        yield self._size_warning

    async def recompose(self) -> None:
        """For a change of language. The focus stays, if its widget has an id."""
        focused = self.focused and self.focused.id
        await super().recompose()
        if self.is_open:
            self.update_bars()
            if focused:
                self.query(f"#{focused}").focus()

    def on_mount(self) -> None:
        self.update_top()
        self.watch(self.app, "notice", self._show_notice)

    @on(events.ScreenResume)
    def _come_to_the_top(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # they are fresh from the mount, or from a change of theme
        self.update_bars()

    @on(events.Resize)
    def _fit_the_window(self) -> None:
        self._set_size_classes()
        self.refresh_bindings()
        self._size_warning.set_class(self.app.too_small, "-shown")
        if self.app.too_small:
            now, needed = (f"{size.width}x{size.height}" for size in (self.app.size, SMALLEST))
            text = _(
                "The window is {now}. Make it at least {needed} to go on; q quits.",
                now=now,
                needed=needed,
            )
            self._size_warning.update(Content(text))

    def action_back(self) -> None:
        self.dismiss()

    def action_help(self) -> None:
        self.app.open("help", self.rules, self.keys())

    def action_more(self) -> None:
        """All the footer's keys, as buttons."""
        answers = [Answer(key_name(each), each.description, each.key) for each in self._offered()]
        self.app.push_screen(
            Question("", answers), lambda key: self.app.simulate_key(key) if key else None
        )

    def _offered(self) -> list[Binding]:
        by_action: dict[str, Binding] = {}
        for node, binding, enabled, _tooltip in super().active_bindings.values():
            is_ours = not type(node).__module__.startswith("textual")  # its words are English
            described = is_ours and enabled and binding.show and binding.description
            if described and self.shows(binding.action.partition("(")[0]):
                translated = replace(binding, description=_(binding.description), tooltip="")
                by_action.setdefault(binding.action, translated)
        # Textual lists a key where a base class first bound it.
        places = {each.action: at for at, each in enumerate(Binding.make_bindings(self.BINDINGS))}
        return _in_order(sorted(by_action.values(), key=lambda each: places.get(each.action, -1)))

    def _show_notice(self, notice: Notification | None) -> None:
        if notice:
            self._notice.update(Content(notice.message))
        self._notice.set_classes(f"-shown -{notice.severity}" if notice else "")

    def _set_size_classes(self) -> None:
        classes = {name: name == self.size_class for name in ("-narrow", "-normal", "-large")}
        classes["-tall"] = self.app.size.height >= _TALL
        if any(self.has_class(name) != wanted for name, wanted in classes.items()):
            self.update_classes(classes, animate=False)


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    """As high as its controls. If they do not fit, it scrolls to the one with the focus."""


class FormPage(Page):
    BINDINGS: ClassVar = [
        Binding("down", "app.focus_next", N_("next"), key_display="↑↓", tooltip=N_("Next control")),
        Binding("up", "app.focus_previous"),
    ]


def key_name(binding: Binding) -> str:
    key = binding.key.partition(",")[0]
    if key == "question_mark":
        return pgettext("the key for help that this language's keyboard has", "?")
    return binding.key_display or _KEY_NAMES.get(key, key)


def _in_order(bindings: list[Binding]) -> list[Binding]:
    last = {action: place for place, action in enumerate(_LAST_IN_FOOTER)}
    return sorted(bindings, key=lambda binding: last.get(binding.action, -1))


def _footer_width(binding: Binding) -> int:
    return cell_len(key_name(binding) + binding.description) + _FOOTER_MARGINS


def _holds(size: Size, least: Size) -> bool:
    return size.width >= least.width and size.height >= least.height
