"""What every screen shares: a canvas between two bars, and one way to act and to complain."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen

from yahtzee_tui.engine import BadPlayers, IllegalMove, RuleSet
from yahtzee_tui.i18n import _, pgettext
from yahtzee_tui.i18n.refusals import refusal_text, seating_text
from yahtzee_tui.i18n.words import rules_name
from yahtzee_tui.play.controller import CaughtUp
from yahtzee_tui.reports.faults import fault_text, not_saved_text, set_aside_text
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.layout import SMALLEST, TOP, Layout
from yahtzee_tui.ui.picture import Picture, Span, fit, padded, wrapped
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint, footer, top_bar
from yahtzee_tui.ui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from yahtzee_tui.ui.app import YahtzeeApp


class Page(Screen[None], inherit_bindings=False):
    """A screen changes its state in actions, and `paint` then draws all of it anew."""

    app: "YahtzeeApp"

    AUTO_FOCUS = ""
    BINDINGS = bind({"q": "app.quit", "question_mark,f1": "help", "escape": "back"})
    PAINTS_NOTICE: ClassVar[bool] = False
    """Whether `paint` has a place for the notice. If not, it goes above the footer."""

    def __init__(self, rules: RuleSet, players: int = 1) -> None:
        """`players` is how many columns the screen's card has, if it shows one."""
        super().__init__()
        self.rules, self._players = rules, players
        self.notice: Span | None = None
        """An answer to the last action, until the next one."""
        self.canvas = Canvas(self._clicked)

    def paint(self, picture: Picture) -> None:
        raise NotImplementedError

    def top_line(self) -> list[Span]:
        return []

    def top_aside(self) -> str:
        return rules_name(self.rules)

    def hints(self) -> list[Hint]:
        return [Hint("esc", _("back"), "back"), *self.last_hints()]

    def last_hints(self) -> list[Hint]:
        help_key = pgettext("the key for help that this language's keyboard has", "?")
        return [Hint(help_key, _("help"), "help"), Hint("q", _("quit"), "app.quit")]

    def settle(self) -> None:
        """Bring up to date what follows from the state, before it is painted."""

    def take_text(self, event: events.Key | events.Paste) -> bool:
        """Whether a text field took this input, so that it is no command."""
        return False

    def arrangement(self) -> Layout:
        return Layout.of(self.app.size, self.rules, self._players)

    def dialog_region(self) -> Region:
        return Region(0, TOP + 5, *self.app.size)

    @property
    def fits(self) -> bool:
        return self.app.size.width >= SMALLEST.width and self.app.size.height >= SMALLEST.height

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Around a change: a refusal becomes the notice, and the screen on top is repainted."""
        with self._complaining():
            yield
        if self.app.page:
            self.app.page.update()

    def update(self) -> None:
        if self.fits:
            with self._complaining():
                self.settle()
            self._tell_of_damage()
        if self.app.page is self:
            self.canvas.show(self.whole_picture(), self.app.look)

    def whole_picture(self) -> Picture:
        picture = Picture(*self.app.size)
        if self.fits:
            self.paint(picture)
            self._paint_surroundings(picture)
        else:
            _paint_too_small(picture)
        if error := self.app.games.save_error:
            warning = padded(f" ! {not_saved_text(error)}", picture.width)
            picture.put(0, 1, [Span(warning, Ink.WARNING)])
        return picture

    def ignore_second_click(self) -> None:
        """For an action that puts another control under the mouse."""
        self.app.last_clicked = None

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_screen_resume(self) -> None:
        if self.app.page is self:
            self.update()

    def on_resize(self) -> None:
        if self.app.page is self:
            self.update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.fits  # nobody should move on a board that they cannot see

    def action_back(self) -> None:
        self.app.pop_screen()

    def action_help(self) -> None:
        from yahtzee_tui.ui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.rules))

    def _paint_surroundings(self, picture: Picture) -> None:
        width, bottom = picture.width, picture.height - 1
        if self.notice and not self.PAINTS_NOTICE:
            lines = wrapped(self.notice.text, width - 2, self.notice.ink)
            picture.put(0, bottom - len(lines), *[fit([], width)] * len(lines))
            picture.put_centred(bottom - len(lines), *lines)
        picture.put(0, 0, top_bar(self.top_line(), self.top_aside(), width))
        picture.put(0, bottom, footer(tuple(self.hints()), width))

    async def _clicked(self, action: str, repeated: bool) -> None:
        # The second half of a double click was not meant for the screen that the first opened.
        fell_through = repeated and self.app.last_clicked is not self
        self.app.last_clicked = self
        if action and self.app.page is self and not fell_through:
            await self.run_action(action)

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except IllegalMove as error:
            self.notice = Span(refusal_text(error, self.rules), Ink.BAD)
        except BadPlayers as error:
            self.notice = Span(seating_text(error), Ink.BAD)
        except StorageError as error:
            self.notice = Span(fault_text(error), Ink.BAD)
        except CaughtUp:
            text = _("This game has moved on in another window. Here is where it stands now.")
            self.notice = Span(text, Ink.BAD)

    def _tell_of_damage(self) -> None:
        while self.app.store.database.set_aside:
            path = self.app.store.database.set_aside.pop(0)
            self.notice = Span(set_aside_text(path), Ink.BAD)
            self.app.parting_words[path] = self.notice.text


def _paint_too_small(picture: Picture) -> None:
    now, needed = ("{}x{}".format(*size) for size in ((picture.width, picture.height), SMALLEST))
    text = _(
        "The window is {now}. Make it at least {needed} to go on; q quits.", now=now, needed=needed
    )
    width = max(2, min(picture.width - 2, 40))
    lines = [fit(line, width) for line in wrapped(text, width, Ink.ACCENT)]
    picture.put_centred(max(0, picture.height - len(lines)) // 2, *lines)
