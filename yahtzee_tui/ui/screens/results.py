"""The end of a game: who won, by how much, and what to do next."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Digits, Static

from yahtzee_tui.engine import Series
from yahtzee_tui.engine.record import Record
from yahtzee_tui.i18n import N_, _, ngettext
from yahtzee_tui.play import daily, intents
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.view import View
from yahtzee_tui.storage.statistics import Standing
from yahtzee_tui.ui.navigation import OpenReview, OpenScorecard, OpenSetup
from yahtzee_tui.ui.players import tags
from yahtzee_tui.ui.screens.game_page import GamePage, newcomers_note
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.ranking import Placed, Ranking
from yahtzee_tui.ui.widgets.scorecard import CardView, Scorecard
from yahtzee_tui.ui.widgets.text import Note
from yahtzee_tui.ui.widgets.turn_log import TurnLog
from yahtzee_tui.views import results
from yahtzee_tui.views.words import game_name, outcome_text

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_MOST_WINNERS_NAMED, _FEW_PLAYERS = 2, 4


class ResultsScreen(GamePage):
    """Nothing has the focus, so a spare key from the last turn does no harm."""

    HEADING = N_("Results")
    CSS_PATH = "../board.tcss"
    BINDINGS: ClassVar = [
        Binding("p", "again", N_("Play again")),
        Binding("v", "review", N_("Review")),
        Binding("w,escape", "back", N_("New game")),
        Binding("y", "copy", N_("Copy the result")),
        Binding("u", "undo", N_("undo"), tooltip=N_("Undo the last entry")),
        Binding("s", "scorecard", N_("card"), tooltip=N_("The full scorecard")),
        Binding("x", "correct", N_("correct"), tooltip=N_("Real dice: correct a filled box")),
        Binding("right,down", "app.focus_next"),
        Binding("left,up", "app.focus_previous"),
        Binding("space", "press"),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._standings: dict[int, Standing] = {}
        self._replay = self._copied = False
        self._streak = 0
        self._expert_total: int | None = None
        self._strength: int | None = None

    def compose_body(self) -> ComposeResult:
        crowded = len(self.view.game.seats) > _FEW_PLAYERS
        with Container(id="results"):
            with Container(id="outcome"):
                with Horizontal(id="podium", classes="crowded" if crowded else ""):
                    yield Digits()
                    with VerticalGroup():
                        yield Static(id="headline", classes="title")
                        yield Static(id="remark")
                        yield Ranking()
                yield Note(id="remarks")
                with HorizontalGroup(classes="buttons"):
                    if self.view.role.host:
                        undecided = self.view.record.standing.undecided
                        label = _("Next game") if undecided else _("Play again")
                        yield Button(label, "again", key="p", primary=True)
                    if self._has_review:
                        yield Button(_("Review"), "review", key="v")
                    yield Button(_("Leave") if self.view.shared else _("New game"), "back", key="w")
                    yield Button(_("Copy"), "copy", key="y")
                yield TurnLog()
            yield Scorecard()

    def on_mount(self) -> None:
        record, game_id = self.view.record, self.view.game_id
        if game_id is not None and not self.view.save_error:
            with self.storage_faults():
                self._standings = self.app.statistics.standings(game_id)
                if record.daily:
                    self._replay = self.app.store.is_replay(record)
                    played = self.app.statistics.streak_days(record.game.players[0].name)
                    self._streak = daily.streak(played, record.daily)
        if record.daily and not record.game.ended_early:
            self.run_worker(self._rate_daily_game())
        self.controller.start()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_scorecard_box_clicked(self, message: Scorecard.BoxClicked) -> None:
        if self.view.game.setup.real_dice and message.seat is not None:
            self.correct(message.seat, message.box)

    def changed(self, before: View) -> None:
        self.redraw()

    def action_again(self) -> None:
        self.send(intents.PlayAgain())

    def action_back(self) -> None:
        self.controller.pause()
        self.post_message(OpenSetup(continuing=self.view.record.standing.undecided))

    def action_review(self) -> None:
        if self._has_review:
            self.post_message(OpenReview(self.controller))
        else:
            self.tell(_("Real dice leave no rolls on record, so there is no review."))

    def action_copy(self) -> None:
        self._copied = True
        if self.view.record.daily:
            self.send(intents.SeeReview())  # the line tells the strength
        line = self._result_line()
        self.app.copy_to_clipboard(line)
        self.app.exit_lines[self.view.record.uid] = line
        self.tell(_("Copied, and printed on exit: {line}", line=line))

    def action_undo(self) -> None:
        self.send(intents.Undo())
        if not self.view.game.finished:
            self.app.exit_lines.pop(self.view.record.uid, None)

    def action_scorecard(self) -> None:
        self.post_message(OpenScorecard(self.controller))

    def action_press(self) -> None:
        if isinstance(self.focused, Button):
            self.focused.press()

    def top_aside(self) -> str:
        return game_name(self.rules, self.view.record.daily)

    def redraw(self) -> None:
        record, game = self.view.record, self.view.game
        if not game.finished:  # the last entry is undone, or the next game has begun
            self.make_way()
            return
        if record.daily:
            self.app.exit_lines[record.uid] = self._result_line()
        best = max(game.cards[seat].total for seat in game.contenders or range(len(game.seats)))
        self.query_one(Digits).update(str(best))
        self.set_class(game.ended_early, "-no-winner")
        self._show_outcome()
        self.query_one(Note).show(*self._remarks())
        self.query_one(TurnLog).game = game
        last = frozenset((turn.seat, turn.box) for turn in game.turns[-1:])
        self.query_one(Scorecard).view = replace(
            CardView.of(game), fresh=last, with_pace=False, with_lower_sum=True
        )
        self.update_bars()

    @property
    def _has_review(self) -> bool:
        return not self.view.game.setup.real_dice

    def _show_outcome(self) -> None:
        """Who has played a whole game alone needs no ranking, only its remark."""
        game, placed = self.view.game, self._placed()
        crowd = len(game.winners) > _MOST_WINNERS_NAMED
        names = tags(tuple(each.name for each in game.players)) if crowd else None
        alone = len(placed) == 1 and not game.ended_early
        self.query_one("#headline", Static).update(Content(outcome_text(game, names)))
        self.query_one(Ranking).players = () if alone else placed
        remark = self.query_one("#remark", Static)
        remark.display = alone
        remark.update(Content(placed[0].remark.text))
        remark.set_classes(placed[0].remark.classes)

    @property
    def _series(self) -> Series | None:
        """With this game counted, unless it is the evening's first or is played alone."""
        record = self.view.record
        return record.standing if record.series and len(record.game.seats) > 1 else None

    def _placed(self) -> tuple[Placed, ...]:
        record, series, placed = self.view.record, self._series, []
        for number, seat in enumerate(record.game.seats):
            caveat, name = results.caveat_text(record, number), seat.player.name
            praise = results.praise_text(self._standings, number)
            remark = Span(caveat, "muted") if caveat else Span(praise, "good")
            tally = results.tally_text(series, name) if series else ""
            place = results.place_text(record, number)
            placed.append(Placed(number, place, name, seat.card.total, tally, remark))
        return tuple(sorted(placed, key=lambda each: (not each.place, -each.total)))

    def _remarks(self) -> Iterator[Content]:
        if series := self._series:
            yield Content.styled(results.series_text(series), "bold")
        if self.view.newcomers:
            yield newcomers_note(self.view)
        if not self.view.role.host:
            yield Content.styled(_("The host can start another game."), "$text-muted")
        if self.view.record.daily:
            yield from (Content.styled(text, "$text-accent") for text in self._daily_texts())
        elif not self.view.game.ended_early:
            yield Content.styled(results.closing_text(self.view.record), "$text-muted")

    def _daily_texts(self) -> list[str]:
        """The strength would give a wrong last entry away, so it waits for undo to end."""
        record = self.view.record
        after = ngettext("Streak: {count} day.", "Streak: {count} days.", self._streak)
        if self._replay:
            after = _("Only the first attempt is ranked.")
        texts = [f"{self._result_line(with_strength=record.final)}. {after}"]
        if self._expert_total is not None:
            texts.append(results.expert_text(self._expert_total))
        if not record.final:
            texts.append(_("Review or Copy makes the game final, and tells your strength."))
        return texts

    def _result_line(self, with_strength: bool = True) -> str:
        record, game = self.view.record, self.view.game
        if record.daily:
            strength = self._strength if with_strength else None
            return results.daily_line(record.daily, game.cards[0].total, strength, self._replay)
        return results.scores_line(record)

    async def _rate_daily_game(self) -> None:
        record = self.view.record
        solution = await self.app.solutions.get(self.rules)
        self._expert_total, self._strength = await asyncio.to_thread(_rated, solution, record)
        if self._copied:
            self.app.copy_to_clipboard(self._result_line())
        self.redraw()


def _rated(solution: "Solution", record: Record) -> tuple[int, int | None]:
    """The expert's total on the same dice, and the player's strength."""
    from yahtzee_tui.coach.review import review

    assert record.daily
    strength = review(solution, record.game)[0].rounded_strength
    return daily.expert_total(solution, record.daily), strength
