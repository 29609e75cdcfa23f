"""The race: everyone's chance of winning through the game, and the turns that changed it."""

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.reactive import var
from textual.widgets import OptionList, Static

from yahtzee_tui.coach.race import Race, SeatChances, TurningPoint
from yahtzee_tui.engine import Game
from yahtzee_tui.engine.seats import Seat
from yahtzee_tui.i18n import _
from yahtzee_tui.ui.columns import Row, aligned
from yahtzee_tui.ui.players import coloured, names_within, player_class
from yahtzee_tui.ui.widgets.chart import Chart, Curve, Mark, Plot
from yahtzee_tui.ui.widgets.note import Note
from yahtzee_tui.ui.widgets.waiting import progress_line
from yahtzee_tui.views.commentary import turning_point_text
from yahtzee_tui.views.standings import percentages
from yahtzee_tui.views.words import box_label, outcome_text

_CELLS_BESIDE_A_NAME = 6  # " 45%" and a gap
_MARGINS = 2


class TurningPoints(OptionList, can_focus=False):
    """A numbered list, wrapped so that the numbers stand clear of the text."""

    texts: var[tuple[tuple[int, str], ...]] = var(())
    """Each with the seat that it is about."""

    def watch_texts(self) -> None:
        width = max(self.scrollable_content_region.width - len("1 "), 1)
        highlighted = self.highlighted
        self.set_options(
            Content.assemble(
                (str(number), f"bold reverse ${player_class(seat)}"),
                " ",
                Content("\n  ").join(line.rstrip() for line in Content(text).wrap(width)),
            )
            for number, (seat, text) in enumerate(self.texts, start=1)
        )
        self.highlighted = highlighted

    def on_resize(self) -> None:
        self.watch_texts()


class RaceView(Vertical):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game

    def compose(self) -> ComposeResult:
        yield Note(id="caption")
        yield Chart()
        yield Note(id="chances")
        with Container(id="findings") as findings:
            findings.border_title = Content(_("Turning points")).pad(1, 1)
            yield TurningPoints(compact=True)
            yield Static(Content(_("No single turn changed much.")), id="steady", classes="muted")
            yield Static(id="figures")

    def show(self, race: Race, whole: bool, turn: int | None) -> None:
        """`turn` is the one under the cursor."""
        game, points = self._game, in_order(race)
        self.query_one("#caption", Note).show(self._caption(race, whole))
        self.query_one(Chart).plot = Plot(
            self._curves(race),
            baseline=50,
            marks=[
                Mark(
                    point.turn + 1,
                    100 * point.after,
                    str(number),
                    f"tab {player_class(point.seat)}",
                )
                for number, point in enumerate(points, start=1)
            ],
            cursor=None if turn is None else turn + 1,
            scale=(0, 100),
            unit="%",
            ticks=_round_starts(game),
        )
        self.query_one("#chances", Note).show(*self._standing(race, turn))
        listed = self.query_one(TurningPoints)
        listed.texts = tuple((point.seat, turning_point_text(game, point)) for point in points)
        listed.highlighted = next((at for at, each in enumerate(points) if each.turn == turn), None)
        listed.display = bool(points) or not whole
        self.query_one("#steady").display = not listed.display
        if whole:
            self.query_one("#figures", Static).update(self._figures(race))

    def _caption(self, race: Race, whole: bool) -> Content:
        title = _("Chance of winning")
        if not whole:
            return progress_line(title, (len(race.chances) - 1) / len(self._game.turns))
        return Content.assemble((title, "bold"), ("  " + _("round by round"), "$text-muted"))

    def _curves(self, race: Race) -> list[Curve]:
        """The winner's lies on top."""
        game = self._game
        to_come = [None] * (len(game.turns) + 1 - len(race.chances))
        labels = names_within(game, self.app.size.width // 2)
        curves = []
        for seat in sorted(range(len(game.seats)), key=lambda seat: game.cards[seat].total):
            chances = (row[seat] for row in race.chances)
            values = [None if chance is None else 100 * chance for chance in chances]
            curves.append(Curve([*values, *to_come], player_class(seat), labels[seat]))
        return curves

    def _standing(self, race: Race, turn: int | None) -> list[Content]:
        game = self._game
        if turn is None:
            totals = {number: _total_text(seat) for number, seat in enumerate(game.seats)}
            return [Content(outcome_text(game)), self._by_name(totals)]
        played = game.turns[turn]
        text = _(
            "Round {round}, {name}: {points} in {box}",
            round=played.round,
            name=game.players[played.seat].name,
            points=played.points,
            box=box_label(game.rules, played.box),
        )
        known = race.chances[turn + 1] if turn + 1 < len(race.chances) else ()
        return [Content(text), self._by_name(_percent_texts(known))]

    def _by_name(self, figures: dict[int, str]) -> Content:
        """On one line, or on two if even the shortest names need them."""
        room = self.app.size.width - _CELLS_BESIDE_A_NAME * len(self._game.seats)
        names = names_within(self._game, room)
        pairs = [
            Content.assemble(coloured(names[seat], seat), f" {figure}")
            for seat, figure in figures.items()
        ]
        gap, half = Content("  "), (len(pairs) + 1) // 2
        if gap.join(pairs).cell_length <= self.app.size.width - _MARGINS:
            return gap.join(pairs)
        return Content.assemble(gap.join(pairs[:half]), "\n", gap.join(pairs[half:]))

    def _figures(self, race: Race) -> Content:
        rows: list[Row] = [("", _("Total"), _("Luck"), _("Mistakes"), _("Strength"))]
        for seat, review in enumerate(race.reviews):
            _par, luck, mistakes = review.rounded
            strength = review.rounded_strength
            figures = (
                review.total,
                f"{luck:+}".replace("-", "−"),
                mistakes,
                "–" if strength is None else strength,
            )
            rows.append((coloured(self._game.players[seat].name, seat), *map(str, figures)))
        heading, *lines = aligned(rows)
        return Content("\n").join([heading.stylize("$text-muted"), *lines])


def in_order(race: Race) -> list[TurningPoint]:
    return sorted(race.turning_points, key=lambda point: point.turn)


def _round_starts(game: Game) -> dict[int, str]:
    """Turns that a latecomer makes up begin no round."""
    starts: dict[int, int] = {}
    for at, turn in enumerate(game.turns):
        starts.setdefault(turn.round, at)
    return {at: str(round_number) for round_number, at in starts.items()}


def _total_text(seat: Seat) -> str:
    remark = _("has left")
    return f"{seat.card.total} ({remark})" if seat.dropped else str(seat.card.total)


def _percent_texts(chances: SeatChances) -> dict[int, str]:
    present = {seat: chance for seat, chance in enumerate(chances) if chance is not None}
    shares = percentages(list(present.values())) if present else ()
    return {seat: f"{share}%" for seat, share in zip(present, shares, strict=True)}
