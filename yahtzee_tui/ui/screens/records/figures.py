"""The tabs that are a figure and a bar to a line: high scores, daily games and dice."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from yahtzee_tui.i18n import N_, _, ngettext
from yahtzee_tui.play.daily import streak, today
from yahtzee_tui.ui.screens.records.tab import RecordsTab, remark
from yahtzee_tui.ui.widgets.lines import fitted
from yahtzee_tui.views.words import day_text, decimal

_FEWEST_SCORES, _LINES_AROUND_SCORES = 10, 10
_SCORE_FIGURES_WIDTH = 23
_SHORTEST_BAR = 10
_MOST_DAYS = 100


class ScoresTab(RecordsTab):
    TITLE = N_("High scores")
    BY_RULES = True

    def compose_tab(self) -> ComposeResult:
        count = max(_FEWEST_SCORES, self.app.size.height - _LINES_AROUND_SCORES)
        if scores := self.statistics.high_scores(self.subject.rules, count):
            totals = [score.total for score in scores]
            room = self.room - _SCORE_FIGURES_WIDTH
            name_width = min(room, max(cell_len(score.name) for score in scores))
            bar_width = room - name_width if room - name_width >= _SHORTEST_BAR else 0
            lines = []
            for score in scores:
                best = score.total == totals[0]
                line = Content.assemble(
                    (f"{totals.index(score.total) + 1:2}. ", "$text-muted"),
                    (f"{score.total:4}  ", "bold $text-primary" if best else "bold"),
                    fitted(score.name, name_width),
                    (f"  {day_text(score.played)} ", "$text-muted"),
                    _bar(
                        score.total / max(1, totals[0]),
                        bar_width,
                        "$primary" if best else "$text-disabled",
                    ),
                )
                lines.append(line)
            yield _lines(lines)
        else:
            yield remark(_("No high scores yet under these rules."))
        yield remark(
            _(
                "Left out: computer players, players who saw a tip, and games with real dice, "
                "a chosen seed or a replayed daily."
            )
        )


class DailyTab(RecordsTab):
    TITLE = N_("Daily")
    BY_PERSON = True

    def compose_tab(self) -> ComposeResult:
        totals = self.statistics.daily_totals(self.subject.name)
        if not totals:
            yield remark(_("No daily game finished yet. The menu has one each day."))
            return
        days = streak(self.statistics.streak_days(self.subject.name), today())
        text = ngettext("Streak: {count} day.", "Streak: {count} days.", days)
        yield Static(Content(text), classes="title")
        best = max(1, *totals.values())
        rows = [(f"{day} {total:4}  ", total / best) for day, total in totals.items()]
        yield _bars(rows[:_MOST_DAYS], self.room)


class FacesTab(RecordsTab):
    """For whoever suspects the dice."""

    TITLE = N_("Dice")

    def compose_tab(self) -> ComposeResult:
        counts = self.statistics.faces_rolled()
        rolled, most = sum(counts.values()), max(counts.values())
        if not rolled:
            yield remark(_("No dice have been rolled yet."))
            return
        rows = [
            (f"[{face}] {count:7} {decimal(100 * count / rolled):>5}%  ", count / most)
            for face, count in counts.items()
        ]
        yield _bars(rows, self.room)
        fair = 1 / len(counts)
        usual_gap = 2 * (fair * (1 - fair) / rolled) ** 0.5  # two standard deviations
        yield remark(
            _(
                "Dice rolled by the program: {count}. Held and real dice are not counted. With "
                "fair dice, a face lands between {low}% and {high}% about 19 times in 20.",
                count=rolled,
                low=decimal(100 * max(0, fair - usual_gap)),
                high=decimal(100 * (fair + usual_gap)),
            )
        )


def _bar(share: float, width: int, colour: str = "$text-accent") -> Content:
    return Content.styled("━" * round(share * width), colour)


def _bars(rows: list[tuple[str, float]], room: int) -> Static:
    return _lines([Content(text) + _bar(share, room - len(text)) for text, share in rows])


def _lines(lines: list[Content]) -> Static:
    return Static(Content("\n").join(lines), classes="lines")
