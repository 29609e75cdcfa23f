"""The end of a game: who won, by how much, what to do next, and the table's earlier games."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widgets import Digits, OptionList, Static

from yahtzee_tui.engine import Record, Refusal
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.play import actions, daily
from yahtzee_tui.play.controller import Controller, Onlooker
from yahtzee_tui.storage.statistics import Standing
from yahtzee_tui.ui.screens.board import turn_rows
from yahtzee_tui.ui.screens.dialog import Dialog
from yahtzee_tui.ui.screens.table_page import GamePage
from yahtzee_tui.ui.themes import coloured
from yahtzee_tui.ui.widgets.controls import Button
from yahtzee_tui.ui.widgets.scorecard import CardView, Scorecard
from yahtzee_tui.ui.widgets.text import Columns, Note, Row
from yahtzee_tui.views import results
from yahtzee_tui.views.board import Contestant, contestants
from yahtzee_tui.views.commentary import real_dice_text
from yahtzee_tui.views.names import shortened
from yahtzee_tui.views.records import streak_text
from yahtzee_tui.views.words import game_name

if TYPE_CHECKING:
    from yahtzee_tui.coach.solution import Solution

_FEW_PLAYERS = 4
_NAME_BESIDE_TALLY = 10


class ResultsScreen(GamePage):
    """Nothing has the focus, so a spare key from the last turn does no harm."""

    HEADING = N_("Results")
    BINDINGS: ClassVar = [
        Binding("w", "again", N_("Play again"), show=False),
        Binding("v", "review", N_("Review"), show=False),
        Binding("p", "players", N_("The players and rules of the next game"), show=False),
        Binding("y", "copy", N_("Copy the result"), show=False),
        Binding("u", "undo", N_("undo"), tooltip=N_("Undo the last entry")),
        Binding("s", "scorecard", N_("card"), tooltip=N_("The full scorecard")),
        Binding("x", "correct", N_("correct"), tooltip=N_("Real dice: correct a filled box")),
        Binding("f", "games", N_("games"), tooltip=N_("This table's games, and the tally")),
        Binding("escape", "back", N_("menu")),
        Binding("right,down", "app.focus_next"),
        Binding("left,up", "app.focus_previous"),
        Binding("space", "press"),
    ]

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._standings: dict[int, Standing] = {}
        self._replay = self._copied = False
        self._streak = ""
        self._expert_total: int | None = None
        self._strength: int | None = None
        self._results = results.results(self.viewpoint, self.record)

    def compose_body(self) -> ComposeResult:
        crowded = len(self.game.seats) > _FEW_PLAYERS
        with Container(id="results"):
            with Container(id="outcome"):
                with Horizontal(id="podium", classes="crowded" if crowded else ""):
                    yield Digits()
                    with VerticalGroup():
                        yield Static(id="headline", classes="title")
                        yield Columns(align="><><", stretch=-1, id="ranking")
                yield Note(id="remarks")
                with HorizontalGroup(classes="buttons"):
                    yield Button("", "again", primary=True, id="again")
                    yield Button(_("Review"), "review", key="v", id="review")
                    yield Button(_("Players"), "players", key="p", id="players")
                    yield Button(_("Copy"), "copy", key="y")
                yield Columns(align="<<<<>", stretch=3, id="turns")
            yield Scorecard()

    def top_aside(self) -> str:
        return game_name(self.rules, self.record.daily)

    def shows(self, action: str) -> bool:
        offered = {"undo": self._results.undo, "correct": self.game.setup.real_dice}
        return bool(offered.get(action, True))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in {"players", "invite"}:
            return self.table.shared or self.controller.may(actions.Start())
        return action != "games" or bool(self.table.earlier)

    def redraw(self) -> None:
        if self.table.game:  # the last entry is undone, or the next game has begun
            self.app.exit_lines.pop(self.record.uid, None)
            self.make_way()
            return
        record, game = self.record, self.game
        view = self._results = results.results(self.viewpoint, record)
        players = contestants(self.viewpoint, game)
        if record.daily:
            self.app.exit_lines[record.uid] = self._result_line()
        self.set_class(game.ended_early, "-no-winner")
        self.query_one(Digits).update(str(players[view.placings[0].seat].total))
        self.query_one("#headline", Static).update(Content(view.outcome))
        self.query_one("#ranking", Columns).rows = list(self._ranking(players))
        self.query_one(Note).show(*self._remarks(players))
        self.query_one("#turns", Columns).rows = turn_rows(game, players)
        last = frozenset((turn.seat, turn.box) for turn in game.turns[-1:])
        card = CardView.of(players, game.cards)
        self.query_one(Scorecard).view = replace(card, fresh=last, with_pace=False)
        again = self.query_one("#again", Button)
        again.display = self.controller.may(actions.Start())
        again.label = Content.assemble(("w ", "bold"), view.again.label if view.again else "")
        self.query_one("#review").display = view.review is not None
        self.query_one("#players").display = self.check_action("players", ())
        self.update_bars()

    def _ranking(self, players: tuple[Contestant, ...]) -> Iterator[Row]:
        names = tuple(player.name for player in players)
        if self._tallies_crowd_out_remarks and self.size_class == "-narrow":
            names = shortened(names, _NAME_BESIDE_TALLY)
        for placing in self._results.placings:
            player, remark = players[placing.seat], self._remark(placing)
            if len(players) == 1 and not remark:
                continue  # the headline has said it all
            aside = [Content.styled(placing.tally, "$text-muted")] if placing.tally else []
            aside += [] if self._tallies_crowd_out_remarks else [remark]
            yield (
                Content.styled(placing.place, "$text-muted"),
                coloured(names[placing.seat], player.colour),
                Content.styled(str(player.total), "bold"),
                Content("  ").join(aside),
            )

    @property
    def _tallies_crowd_out_remarks(self) -> bool:
        return self.size_class != "-large" and any(each.tally for each in self._results.placings)

    def _remark(self, placing: results.Placing) -> Content:
        if placing.caveat:
            return Content.styled(placing.caveat, "$text-muted")
        return Content.styled(results.praise_text(self._standings, placing.seat), "$text-success")

    def _remarks(self, players: tuple[Contestant, ...]) -> Iterator[Content]:
        view = self._results
        yield from (text for text, _urgent in self.notice_texts())
        if view.series:
            yield Content.styled(view.series, "bold")
        for placing in view.placings if self._tallies_crowd_out_remarks else ():
            if remark := self._remark(placing):
                yield Content.assemble(players[placing.seat].name, ": ", remark)
        if self.table.shared and not view.again:
            yield Content.styled(_("The host can start another game."), "$text-muted")
        if self.record.daily:
            yield from (Content.styled(text, "$text-accent") for text in self._daily_texts())
        elif view.closing:
            yield Content.styled(view.closing, "$text-muted")

    def _daily_texts(self) -> list[str]:
        """The strength would give a wrong last entry away, so it waits for undo to end."""
        final = self.record.final
        after = _("Only the first attempt is ranked.") if self._replay else self._streak
        texts = [f"{self._result_line(with_strength=final)}. {after}"]
        if self._expert_total is not None:
            texts.append(results.expert_text(self._expert_total))
        if not final:
            texts.append(_("Review or Copy makes the game final, and tells your strength."))
        return texts

    def _result_line(self, with_strength: bool = True) -> str:
        if day := self.record.daily:
            strength = self._strength if with_strength else None
            return results.daily_line(day, self.game.cards[0].total, strength, self._replay)
        return results.scores_line(self.record)

    def on_mount(self) -> None:
        record, game_id = self.record, self.controller.game_id
        if game_id is not None and not self.table.warning:
            with self.storage_faults():
                self._standings = self.app.statistics.standings(game_id)
                if record.daily:
                    self._replay = self.app.store.is_replay(record)
                    played = self.app.statistics.streak_days(record.game.players[0].name)
                    self._streak = streak_text(played, record.daily)
        if record.daily and not record.game.ended_early:
            self.when_done(self._rate_daily_game(record, record.daily), self._show_rating)
        self.controller.start()

    async def _rate_daily_game(self, record: Record, day: date) -> tuple[int, int | None]:
        solution = await self.app.solutions.get(self.rules)
        return await asyncio.to_thread(_rated, solution, record, day)

    def _show_rating(self, rating: tuple[int, int | None]) -> None:
        self._expert_total, self._strength = rating
        if self._copied:
            self.app.copy_to_clipboard(self._result_line())
        self.redraw()

    def on_scorecard_box_clicked(self, message: Scorecard.BoxClicked) -> None:
        if self.game.setup.real_dice and message.seat is not None:
            self.open_cell(message.seat, message.box)

    def action_again(self) -> None:
        self.send(actions.Start())

    async def action_review(self) -> None:
        if self._results.review:
            await super().action_review()
        elif self.game.setup.real_dice:
            self.tell(real_dice_text())

    def action_copy(self) -> None:
        self._copied = True
        if self.record.daily:
            self.send(actions.SeeReview())  # the line tells the strength
        line = self._result_line()
        self.app.copy_to_clipboard(line)
        self.app.exit_lines[self.record.uid] = line
        self.tell(_("Copied, and printed on exit: {line}", line=line))

    def action_games(self) -> None:
        self.app.push_screen(GamesDialog(self.controller))

    def action_press(self) -> None:
        if isinstance(self.focused, Button):
            self.focused.press()


class GamesDialog(Dialog[None]):
    """The tally over a table's games, and each of them, which opens on its card."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller, self._history = controller, results.history(controller.table)

    def compose_body(self) -> ComposeResult:
        tally = [(coloured(each.name, each.colour), each.figures) for each in self._history.tally]
        yield Columns(tally, classes="question")
        games = (
            Content.assemble((game.heading, "bold"), "\n", game.scores)
            for game in self._history.games
        )
        yield OptionList(*games, compact=True)
        yield Button(_("Close"), "dismiss", key="esc")

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.when_done(self._fetch(self._history.games[message.option_index].uid), self._open)

    async def _fetch(self, uid: str) -> Record | Refusal:
        try:
            return await self._controller.earlier_game(uid)
        except Refusal as refusal:
            return refusal

    def _open(self, game: Record | Refusal) -> None:
        table = self._controller.table
        if isinstance(game, Refusal):
            self.complain(say(game))
        elif self.is_active:
            latest = table.record and table.record.uid == game.uid
            self.app.open("scorecard", self._controller if latest else Onlooker(table, game))


def _rated(solution: "Solution", record: Record, day: date) -> tuple[int, int | None]:
    """The expert's total on the same dice, and the player's strength."""
    from yahtzee_tui.coach.review import review  # only a daily game's results need NumPy

    return daily.expert_total(solution, day), review(solution, record.game)[0].rounded_strength
