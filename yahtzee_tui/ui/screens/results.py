"""The end of a game: who won, by how much, and what to do next."""

from dataclasses import replace

from yahtzee_tui.i18n import _, ngettext
from yahtzee_tui.i18n.words import game_name, outcome_text, scores_text
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.daily import share_line, streak
from yahtzee_tui.storage.statistics import Standing
from yahtzee_tui.ui.keyboard import bind
from yahtzee_tui.ui.picture import Line, Picture, Span, joined, width_of, wrapped
from yahtzee_tui.ui.screens.form import Form
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.bars import Hint
from yahtzee_tui.ui.widgets.card import CardView
from yahtzee_tui.ui.widgets.controls import chip
from yahtzee_tui.ui.widgets.lettering import lettered
from yahtzee_tui.ui.widgets.names import short_names
from yahtzee_tui.ui.widgets.ranking import ranking
from yahtzee_tui.ui.widgets.turns import recent_turns

_HEADLINE_HEIGHT = 2
_NAME_IN_A_CROWD = 12
_FEW_PLAYERS = 3


class ResultsScreen(Form):
    """The card stays where it was on the board, and nothing has the focus: so a spare click or
    key from the last turn does no harm."""

    PAINTS_NOTICE = True
    BINDINGS = bind(
        {"p": "again", "w": "back", "v": "review", "y": "copy", "u": "undo", "s": "scorecard"}
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller.game.rules, len(controller.game.players))
        self.controller = controller
        self._standings: dict[int, Standing] = {}
        self._replay = False
        self._streak = 0
        self._strength: int | None = None
        self._copy_when_rated = False

    def on_mount(self) -> None:
        record, saved = self.controller.record, self.controller.saved
        if not saved or self.controller.save_error:
            return
        with self.acting():
            self._standings = self.app.statistics.standings(saved.id)
            if record.daily:
                self._replay = self.app.store.is_replay(record)
                played = self.app.statistics.daily_totals(record.game.players[0].name)
                self._streak = streak(played, record.daily)

    def settle(self) -> None:
        game = self.controller.game
        if not game.finished:  # the last entry is undone
            self.app.show_game(self.controller, self.notice)
        elif self.controller.record.daily:
            if self._strength is None and (table := self.app.tables.get(self.rules)):
                from yahtzee_tui.coach.review import review

                self._strength = review(table, game)[0].rounded_strength
                if self._copy_when_rated:
                    self.action_copy()
            self.app.parting_words[self.controller.record.uid] = self._result_line()

    def controls(self) -> list[list[str]]:
        return [["again", "review", "back", "copy"]]

    def action_again(self) -> None:
        self.app.show_game(self.controller.rematch())

    def action_back(self) -> None:
        self.app.show_setup()

    def action_review(self) -> None:
        self.app.show_review(self.controller)

    def action_copy(self) -> None:
        line = self._result_line()
        self.app.copy_to_clipboard(line)
        self.app.parting_words[self.controller.record.uid] = line
        self._copy_when_rated = True
        self.notice = Span(_("Copied, and printed on exit: {line}", line=line), Ink.GOOD)

    def action_undo(self) -> None:
        self.controller.undo()
        self.app.parting_words.pop(self.controller.record.uid, None)

    def action_scorecard(self) -> None:
        self.app.show_scorecard(self.controller)

    def top_line(self) -> list[Span]:
        return [Span(_("Results"), Ink.STRONG)]

    def top_aside(self) -> str:
        return game_name(self.rules, self.controller.record.daily)

    def hints(self) -> list[Hint]:
        record = self.controller.record
        closed = record.reviewed or all(player.bot for player in record.game.players)
        return [
            Hint("p", _("again"), "again", spare=True),
            Hint("v", _("review"), "review", spare=True),
            Hint("w", _("new"), "back", spare=True),
            Hint("y", _("copy"), "copy", spare=True),
            *[Hint("u", _("undo"), "undo")] * (not closed),
            Hint("s", _("card"), "scorecard"),
            *self.last_hints(),
        ]

    def paint(self, picture: Picture) -> None:
        game, layout = self.controller.game, self.arrangement()
        panel, rest = layout.panel, layout.rest
        score = str(max(card.total for card in game.cards))
        dice = lettered(score, self.app.look.solid, gold=range(len(score)))
        ending = [self._note(panel.width), [self._buttons()]]
        if layout.side_by_side:
            lines = _spaced([dice, *self._outcome(panel.width), *ending], panel.height)
            panel, rest = panel.split_horizontal(len(lines))
        elif len(game.players) <= _FEW_PLAYERS:
            indent = width_of(dice[0]) + 2
            outcome = _spaced(self._outcome(panel.width - indent), len(dice) - 1)
            picture.put(panel.x + indent, panel.y + 1, *outcome)
            lines = _spaced([dice, *ending], panel.height)
        else:
            lines = _spaced([*self._outcome(panel.width), *ending], panel.height)
        picture.put(panel.x, panel.y, *lines[-panel.height :])
        picture.put_in(rest, recent_turns(game, *rest.size))
        last = game.turns[-1]
        layout.put_card(picture, replace(CardView.of(game), fresh={(last.seat, last.box)}))

    def _outcome(self, width: int) -> list[list[Line]]:
        """The headline, and the ranking."""
        game = self.controller.game
        lines = wrapped(outcome_text(game), width, Ink.ACCENT)
        if len(lines) > _HEADLINE_HEIGHT:
            names = short_names(tuple(player.name for player in game.players), _NAME_IN_A_CROWD)
            lines = wrapped(outcome_text(game, names), width, Ink.ACCENT)
        return [lines, ranking(self.controller.record, self._standings, width)]

    def _note(self, width: int) -> list[Line]:
        record = self.controller.record
        if self.notice:
            return wrapped(self.notice.text, width, self.notice.ink)
        if record.daily:
            after = ngettext("Streak: {count} day.", "Streak: {count} days.", self._streak)
            if self._replay:
                after = _("Only the first attempt is ranked.")
            return wrapped(f"{self._result_line()}. {after}", width, Ink.ADVICE)
        if record.game.setup.real_dice:
            text = _("Games with real dice count in the statistics, but not as high scores.")
        elif record.seed_chosen:
            text = _("A game with a chosen seed stays out of the high scores.")
        else:
            text = _("Was it luck or skill? The review tells.")
        return wrapped(text, width, Ink.MUTED)

    def _buttons(self) -> Line:
        labels = [_("Play again"), _("Review"), _("New game"), _("Copy")]
        buttons = zip(labels, self.controls()[0], "pvwy", strict=True)
        return joined(
            (chip(label, action, key, self.control == action) for label, action, key in buttons),
            "  ",
        )

    def _result_line(self) -> str:
        record, game = self.controller.record, self.controller.game
        if record.daily:
            return share_line(record.daily, game.cards[0].total, self._strength, self._replay)
        seats = zip(game.players, game.cards, strict=True)
        scores = scores_text((player.name, card.total) for player, card in seats)
        return f"yahtzee-tui, {self.top_aside()}: {scores}"


def _spaced(blocks: list[list[Line]], height: int) -> list[Line]:
    """With an empty line after each block, for as long as `height` has room."""
    spare = height - sum(map(len, blocks))
    lines: list[Line] = []
    for number, block in enumerate(blocks):
        lines += [*block, []] if number < spare else block
    return lines
