"""Help: how to play, the keys, the boxes, the coach and the rules in force."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from yahtzee_tui.engine import Box, RuleSet
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.storage.errors import StorageError
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.screens.tabbed import TabbedPage
from yahtzee_tui.ui.screens.turn import TurnScreen
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.views.rule_summary import rules_summary
from yahtzee_tui.views.rule_words import five_alike_rules, how_it_scores, upper_bonus_rule
from yahtzee_tui.views.words import box_label, english_label, rules_name

Keys = Sequence[tuple[str, str]]

_TOPICS = (N_("How to play"), N_("Keys"), N_("Boxes"), N_("Coach"), N_("Rules"))
_LEAST_FOR_MEANINGS = 26


class Terms(Widget):
    """Terms with their meanings beside them; or beneath them, where that leaves too little room."""

    def __init__(self, terms: Sequence[tuple[Content, str]]) -> None:
        super().__init__()
        self._terms = terms

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Content:
        return Content("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Content]:
        indent = max(term.cell_length for term, _meaning in self._terms) + 2
        if width - indent < _LEAST_FOR_MEANINGS:
            indent = 2
        lines = []
        for term, meaning in self._terms:
            first, *others = Content(meaning).wrap(max(1, width - indent))
            if term.cell_length < indent:
                lines.append(term.pad_right(indent - term.cell_length) + first)
            else:
                lines += [term, first.pad_left(indent)]
            lines += [line.pad_left(indent) for line in others]
        return lines


class HelpScreen(TabbedPage):
    HEADING = N_("Help")
    DEFAULT_CSS = """
    HelpScreen {
        #help { max-width: 100; padding: 0 1; }
        #topic { padding: 0 1; scrollbar-size-vertical: 1; }
        #topic > * { height: auto; margin-bottom: 1; }
        #topic > .title { margin-bottom: 0; }
    }
    HelpScreen.-narrow #help { padding: 0 0 0 1; }
    HelpScreen.-narrow #topic { padding: 0; }
    HelpScreen.-tall #help, HelpScreen.-tall #topic { padding-top: 1; }
    """
    BINDINGS: ClassVar = [
        Binding("question_mark,f1", "back"),
        Binding("down,pagedown,space", "read_on(1)"),
        Binding("up,pageup", "read_on(-1)"),
    ]

    def __init__(self, rules: RuleSet, keys: Keys) -> None:
        super().__init__()
        self._rules, self._opener_keys = rules, keys
        with suppress(StorageError):
            if self.app.store.count(unfinished_only=True) < self.app.store.count():
                self.tab_number = _TOPICS.index("Keys")

    def top_aside(self) -> str:
        return rules_name(self._rules)

    def hints(self) -> list[Hint]:
        return [
            Hint("←→", _("tabs"), "next_tab(1)"),
            Hint("↓", _("read on"), "read_on(1)"),
            Hint("esc", _("back"), "back"),
            Hint("q", _("quit"), "app.quit"),
        ]

    def compose_body(self) -> ComposeResult:
        with Vertical(id="help"):
            yield self.tabs([_(title) for title in _TOPICS])
            yield VerticalScroll(*self._topic(), id="topic", can_focus=False)

    async def show_tab(self) -> None:
        text = self.query_one("#topic")
        await text.remove_children()
        await text.mount_all(self._topic())
        text.scroll_home(animate=False)

    async def action_read_on(self, step: int) -> None:
        """By most of a page, and from the end of a topic to the next."""
        text = self.query_one("#topic")
        if text.scroll_y == (text.max_scroll_y if step > 0 else 0):
            await self.action_next_tab(step)
        else:
            text.scroll_relative(y=step * (text.size.height - 2), animate=False, immediate=True)

    def _topic(self) -> Iterator[Widget]:
        topics = (self._how_to_play, self._all_keys, self._boxes, self._coach, self._rules_in_force)
        return topics[self.tab_number]()

    def _how_to_play(self) -> Iterator[Widget]:
        yield _text(_("Fill each box of your card once. The highest total wins."))
        steps = {
            _("Roll"): _("Space, or click Roll. You have three rolls in a turn."),
            _("Hold"): _("1 to 5, or click a die. Held dice stay for the next roll."),
            _("Enter"): _(
                "A box's letter twice, or click its row. Each open box shows what the dice "
                "would score there. If none fits, you must take a 0 somewhere."
            ),
        }
        for number, (step, how) in enumerate(steps.items(), start=1):
            yield _text(f"{number}. {step}", "title")
            yield _text(how)
        yield _text(_("Stuck? Press t for a tip. Learn, in the menu, has a guided game."), "muted")

    def _all_keys(self) -> Iterator[Widget]:
        yield _text(_("This screen"), "title")
        yield (own := _keys(self._opener_keys))
        self.call_after_refresh(self.run_worker, partial(self._add_other_keys, own), exclusive=True)

    async def _add_other_keys(self, own: Widget) -> None:
        """Afterwards, since importing every screen takes a while."""
        everywhere, others = Page.keys(), list[Widget]()
        for title, page in (await asyncio.to_thread(_pages)).items():
            if (keys := page.keys()) != list(self._opener_keys):
                others.append(_text(title, "title"))
                others.append(_keys([key for key in keys if key not in everywhere]))
        if own.is_attached:  # else the reader has turned to another tab
            await self.query_one("#topic").mount_all(others)

    def _boxes(self) -> Iterator[Widget]:
        rules = self._rules
        yield Terms([(self._example(box), how_it_scores(rules, box)) for box in rules.boxes])
        yield _text(upper_bonus_rule(rules), "muted")

    def _example(self, box: Box) -> Content:
        """Players of any language often know the lower boxes by their English names."""
        label, english = box_label(self._rules, box), english_label(self._rules, box)
        both = box in self._rules.lower_boxes and label != english
        faces = " ".join(map(str, self._rules.example_dice(box)))
        return Content.assemble(
            (f"{faces}  ", "$text-accent"),
            (label, "bold"),
            (f" ({english})" if both else "", "$text-muted"),
        )

    def _coach(self) -> Iterator[Widget]:
        yield _text(
            _(
                "The coach knows the best move for points. With rivals it also weighs your "
                "chance of winning: when you are far behind, a riskier move may win more often."
            )
        )
        yield _text(
            _(
                "A star marks the best move, and the others show the points that they give up. "
                "A player who has seen a tip is assisted, and stays out of the high scores."
            )
        )
        yield _text(
            _(
                "After a game, the review splits your score into par (what best play averages), "
                "luck and mistakes. Your strength is par minus mistakes, not counting points "
                "that you gave up for a better chance of winning."
            )
        )

    def _rules_in_force(self) -> Iterator[Widget]:
        rules = self._rules
        yield _text(rules_name(rules), "title")
        yield _text(rules_summary(rules))
        yield _text(_("Upper bonus"), "title")
        pace = _("▲ ahead, ▼ behind, ✓ earned, × out of reach.") if rules.upper_bonus else ""
        yield _text(f"{upper_bonus_rule(rules)} {pace}")
        yield _text(_("Five alike"), "title")
        yield from map(_text, five_alike_rules(rules))


def _pages() -> dict[str, type[Page]]:
    """The other topics need none of these imports."""
    from yahtzee_tui.ui.screens import board, learn, practice, records, results, review, scorecard
    from yahtzee_tui.ui.screens.lobby.screen import LobbyScreen
    from yahtzee_tui.ui.screens.setup import SetupScreen
    from yahtzee_tui.ui.screens.setup.new_game import NewGameScreen

    return {
        _("The board"): board.BoardScreen,
        _("Menu"): SetupScreen,
        _("Players and rules"): NewGameScreen,
        _("Results"): results.ResultsScreen,
        _("Scorecard"): scorecard.ScorecardScreen,
        _("Review"): review.ReviewScreen,
        _("Records"): records.RecordsScreen,
        _("Learn"): learn.LearnScreen,
        _("Practice"): practice.PracticeScreen,
        _("Host"): LobbyScreen,
    }


def _keys(keys: Keys) -> Terms:
    """Those that play a turn come first."""
    of_a_turn = set(TurnScreen.keys()) - set(Page.keys())
    keys = sorted(keys, key=lambda key: key not in of_a_turn)
    return Terms(
        [(Content.styled(key, "bold $text-primary"), _sentence(text)) for key, text in keys]
    )


def _sentence(text: str) -> str:
    """The footer's words are in lower case."""
    return text[0].upper() + text[1:].rstrip(".")


def _text(text: str, classes: str = "") -> Static:
    return Static(Content(text), classes=classes)
