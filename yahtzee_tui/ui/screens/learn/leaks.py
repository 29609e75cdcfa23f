"""The kinds of error that cost a player most, each with its worst example."""

import asyncio
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static

from yahtzee_tui.i18n import _
from yahtzee_tui.play.leaks import LEAST_GAMES, Leak
from yahtzee_tui.play.learner import Learner
from yahtzee_tui.storage.analyses import Slip
from yahtzee_tui.ui.columns import Row, aligned
from yahtzee_tui.ui.shell import shell_of
from yahtzee_tui.ui.widgets.card_view import CardView
from yahtzee_tui.ui.widgets.note import Note
from yahtzee_tui.ui.widgets.scorecard import Scorecard
from yahtzee_tui.views.learning import kind_name, moment_text
from yahtzee_tui.views.words import decimal, dice_text

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_MOST_KINDS = 5


class LeaksTab(Vertical):
    @dataclass
    class Chosen(Message):
        leak: Leak

    def __init__(self, learner: Learner) -> None:
        super().__init__()
        self._learner = learner
        self._leaks = learner.leaks[:_MOST_KINDS]
        self._example, self._card = Note(id="example"), Scorecard()

    def compose(self) -> ComposeResult:
        games = len(self._learner.games)
        if games < LEAST_GAMES:
            yield Static(_what_will_come(games), id="empty")
        elif self._learner.analysed and not self._leaks:
            yield Static(
                Content(_("No errors in your last {count} games.", count=games)), id="empty"
            )
        elif self._learner.analysed:
            caption = _("Points lost a game, over {count} games", count=games)
            heading, *rows = aligned([("", _("Cost"), _("Trend")), *map(_row, self._leaks)])
            yield Static(Content.assemble((caption, "bold"), "\n", heading.stylize("$text-muted")))
            yield OptionList(*rows, id="list", classes="coloured")
            yield self._example
            if self.screen.has_class("-large"):  # elsewhere it would only slow the opening
                yield self._card

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self.run_worker(self._show(self._leaks[message.option_index].slips[0]), exclusive=True)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.post_message(self.Chosen(self._leaks[message.option_index]))

    async def _show(self, slip: Slip) -> None:
        card, dice = slip.position.card, slip.position.dice
        self._card.view = CardView((self._learner.name,), (card,), 0, dice)
        solution = await shell_of(self).solutions.get(self._learner.rules)
        self._example.show(await asyncio.to_thread(_example, solution, slip))


def too_few_text(games: int) -> str:
    return _(
        "Too few games to tell: {count} of the {least} that it takes under these rules.",
        count=games,
        least=LEAST_GAMES,
    )


def _what_will_come(games: int) -> Content:
    return Content.assemble(
        (_("Your costliest errors will show here."), "bold"),
        (f"\n{too_few_text(games)}\n\n", "$text-muted"),
        _("Until then, try the guided game or the drills, or go back and play."),
    )


def _row(leak: Leak) -> Row:
    trend = Content("–")
    if leak.trend:
        earlier, later = leak.trend
        colour = "$text-success" if later < earlier else "$text-error"
        trend = Content.styled(f"{decimal(earlier)}→{decimal(later)}", colour)
    return kind_name(leak.kind), decimal(leak.cost), trend


def _example(solution: "Solution", slip: Slip) -> Content:
    """The coach is imported here, off the screen's thread, because NumPy takes a while."""
    from yahtzee_tui.coach.why import explain
    from yahtzee_tui.views.commentary import cost_text, move_text
    from yahtzee_tui.views.why import why_text

    position = slip.position
    worst = _("Worst: {dice}", dice=dice_text(position.dice))
    reason = explain(solution, position, slip.best, slip.made)
    return Content.assemble(
        (worst, "bold"),
        (f"  {moment_text(position)}\n", "$text-muted"),
        (f"× {move_text(position, slip.made)} (−{cost_text(slip.cost)})", "$text-error"),
        (f"  ★ {move_text(position, slip.best)}\n", "$text-accent"),
        why_text(reason) if reason else "",
    )
