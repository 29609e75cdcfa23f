"""Help: how to play, the rules in force, the keys and the coach."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static, TabbedContent, TabPane

from yahtzee_tui.engine import RuleSet
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.shell import screen_class
from yahtzee_tui.ui.widgets.text import Columns
from yahtzee_tui.views.help import BoxHelp, rules_help
from yahtzee_tui.views.rule_words import order_rule, rolls_rule
from yahtzee_tui.views.words import rules_name

Keys = Sequence[tuple[str, str]]

_TOPICS = {
    "how": N_("How to play"),
    "rules": N_("Rules"),
    "keys": N_("Keys"),
    "coach": N_("Coach"),
}


class HelpScreen(Page):
    HEADING = N_("Help")
    DEFAULT_CSS = """
    HelpScreen {
        align-horizontal: center;
        TabbedContent { max-width: 100; height: 1fr; padding: 0 1; }
        TabPane { height: 1fr; overflow-y: auto; scrollbar-size-vertical: 1; }
        TabPane > * { margin-bottom: 1; }
        TabPane > .title { margin-bottom: 0; }
        Tab.-active:ansi { text-style: bold reverse; }
    }
    HelpScreen.-narrow TabbedContent { padding-right: 0; }
    HelpScreen.-tall TabbedContent, HelpScreen.-tall TabPane { padding-top: 1; }
    """
    BINDINGS: ClassVar = [
        Binding("right,tab", "next_tab(1)", N_("tabs"), key_display="←→"),
        Binding("left,shift+tab", "next_tab(-1)"),
        Binding("down,pagedown,space", "read_on(1)", N_("read on")),
        Binding("up,pageup", "read_on(-1)"),
        Binding("question_mark,f1", "back"),
    ]

    def __init__(self, rules: RuleSet, keys: Keys) -> None:
        super().__init__()
        self._rules, self._opener_keys = rules, keys

    def top_aside(self) -> str:
        return rules_name(self._rules)

    def compose_body(self) -> ComposeResult:
        first, store = "how", self.app.store
        with suppress(Unavailable):
            if store.count(unfinished_only=True) < store.count():
                first = "keys"
        topics = (self._how_to_play(), self._rules_in_force(), self._all_keys(), self._coach())
        with TabbedContent(initial=first):
            for (name, title), widgets in zip(_TOPICS.items(), topics, strict=True):
                yield TabPane(_(title), *widgets, id=name)

    def action_next_tab(self, step: int) -> None:
        tabs, names = self.query_one(TabbedContent), [*_TOPICS]
        tabs.active = names[(names.index(tabs.active) + step) % len(names)]
        tabs.get_pane(tabs.active).scroll_home(animate=False)

    def action_read_on(self, step: int) -> None:
        """By most of a page, and from the end of a topic to the next."""
        tabs = self.query_one(TabbedContent)
        text = tabs.get_pane(tabs.active)
        if text.scroll_y == (text.max_scroll_y if step > 0 else 0):
            self.action_next_tab(step)
        else:
            text.scroll_relative(y=step * (text.size.height - 2), animate=False, immediate=True)

    def _how_to_play(self) -> Iterator[Widget]:
        yield _text(_("Fill each box of your card once. The highest total wins."))
        steps = {
            _("Roll"): _("Space, or click Roll.") + " " + rolls_rule(self._rules),
            _("Hold"): _("1 to 5, or click a die. Held dice stay for the next roll."),
            _("Enter"): _(
                "A box's letter twice, or click its row. Each open box shows what the dice "
                "would score there. If none fits, you must take a 0 somewhere."
            ),
        }
        if self._rules.rolls == 1:
            del steps[_("Hold")]
        if self._rules.allowed_boxes(self._rules.boxes) != self._rules.boxes:
            steps[_("Enter")] = order_rule(self._rules) + " " + _("Press its letter twice.")
        for number, (step, how) in enumerate(steps.items(), start=1):
            yield _text(f"{number}. {step}", "title")
            yield _text(how)
        yield _text(_("Stuck? Press t for a tip. The menu has a guided game."), "muted")

    def _rules_in_force(self) -> Iterator[Widget]:
        help_ = rules_help(self._rules)
        yield _text(help_.name, "title")
        yield _text(help_.summary)
        for section in help_.sections:
            yield _text(section.title, "title")
            if section.boxes:
                rows = [(_example(box), box.scores) for box in section.boxes]
                yield Columns(rows, "<<", 1, wrap=True)
            yield from map(_text, section.paragraphs)
        if self._rules.upper_bonus:
            yield _text(_("The pace on the card"), "title")
            yield _text(_("▲ ahead, ▼ behind, ✓ earned, × out of reach."))

    def _all_keys(self) -> Iterator[Widget]:
        board = screen_class("board")
        assert issubclass(board, Page)
        yield _text(_("This screen"), "title")
        yield _keys(self._opener_keys)
        if board.keys() != list(self._opener_keys):
            yield _text(_("The board"), "title")
            yield _keys([key for key in board.keys() if key not in Page.keys()])  # noqa: SIM118

    def _coach(self) -> Iterator[Widget]:
        paragraphs = [
            _(
                "The coach knows the best move for points. With rivals it also weighs your "
                "chance of winning: when you are far behind, a riskier move may win more often."
            ),
            _(
                "On the board, t stars the best move, and t again says why, and rates your hold. "
                "A player who has seen a tip is assisted, and stays out of the high scores."
            ),
            _(
                "After a game, the review splits your score into par (what best play averages), "
                "luck and mistakes. Your strength is par minus mistakes, not counting points "
                "that you gave up for a better chance of winning."
            ),
            _("Learn, on the first screen, has rules of thumb to take to a real table."),
        ]
        return map(_text, paragraphs)


def _example(box: BoxHelp) -> Content:
    return Content.assemble(
        (" ".join(map(str, box.dice)) + "  ", "$text-accent"),
        (box.label, "bold"),
        (f" ({box.english})" if box.english else "", "$text-muted"),
    )


def _keys(keys: Keys) -> Columns:
    """The footer's words are in lower case, and become sentences here."""
    rows = [
        (Content.styled(key, "bold $text-primary"), text[0].upper() + text[1:].rstrip("."))
        for key, text in keys
    ]
    return Columns(rows, "<<", 1, wrap=True)


def _text(text: str, classes: str = "") -> Static:
    return Static(Content(text), classes=classes)
