"""The board's words: whose turn it is, what to do next, and what has just happened."""

from textual.content import Content

from yahtzee_tui.engine import Game, Turn, Written
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.engine.dice import DICE_COUNT, ROLLS_PER_TURN, five_alike
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.record import BLANK, NOTHING_TYPED, Record
from yahtzee_tui.i18n import _
from yahtzee_tui.play.view import View
from yahtzee_tui.ui.players import player_class
from yahtzee_tui.ui.screens.game_page import newcomers_note
from yahtzee_tui.ui.screens.turn import roll_label
from yahtzee_tui.ui.widgets.lines import Span
from yahtzee_tui.ui.widgets.standings import Standing
from yahtzee_tui.ui.widgets.text import Paragraph
from yahtzee_tui.views.words import (
    box_label,
    catching_up_text,
    dice_text,
    game_name,
    round_text,
    turn_text,
)


def top_line(game: Game) -> list[Span]:
    parts = [
        Span(round_text(game.rules, game.round)),
        Span(_("{name} to play", name=game.player.name), f"strong {player_class(game.seat)}"),
    ]
    if game.rolls_made and not game.typing:
        parts.append(Span(_("Roll {roll}/{rolls}", roll=game.rolls_made, rolls=ROLLS_PER_TURN)))
    return parts


def title(record: Record) -> str:
    series = record.series
    if series and series.best_of:
        return _("Game {number} of {games}", number=series.games + 1, games=series.best_of)
    name = game_name(record.game.rules, record.daily)
    return " · ".join([_("Real dice"), name]) if record.game.setup.real_dice else name


def button_label(view: View) -> tuple[str, bool]:
    """What the button says, and whether a press would do nothing."""
    if view.game.computer:
        return _("Skip ahead"), False
    if not view.my_turn:
        return _("Waiting"), True
    return roll_label(view.game.rolls_left, len(view.held))


def standings(view: View, chances: dict[int, int], record: int | None) -> tuple[Standing, ...]:
    game = view.game
    totals = {game.cards[seat].total for seat in game.contenders}
    lines = []
    for number, seat in enumerate(game.seats):
        remark = _("Your best: {total}", total=record) if record else ""
        if seat.gone:
            remark = _("has left") if seat.dropped else _("computer plays")
        elif number in view.away:
            remark = _("away")
        lines.append(
            Standing(
                seat.player.name,
                seat.card.total,
                on_turn=number == game.seat,
                leads=len(totals) > 1 and not seat.dropped and seat.card.total == max(totals),
                chance=chances.get(number),
                remark=remark,
                absent=seat.gone or number in view.away,
            )
        )
    return tuple(lines)


def just_entered(game: Game) -> tuple[Turn, ...]:
    """The turns since a person last had the dice, that person's own included."""
    recent = game.turns[-len(game.seats) :]
    by_people = [at for at, turn in enumerate(recent) if not turn.by_computer]
    return recent[max(by_people, default=0) :]


def to_redo(view: View) -> Written | None:
    """The undone turn of real dice that Space would bring back."""
    return view.record.draft.undone if BLANK in view.faces else None


def next_step(view: View) -> str:
    game, name = view.game, view.game.player.name
    if game.computer:
        return _("{name} is playing. Space skips ahead.", name=name)
    if not view.my_turn:
        if game.seat in view.away:
            return _("Waiting for {name}, who is away.", name=name)
        if not view.role.seats and len(game.seats) < MAX_PLAYERS:
            return _("You are watching. The host can give you a seat.")
        return _("{name} is playing.", name=name)
    if game.typing:
        return _typing_step(view)
    if not game.dice:
        return _("{name}, press Space to roll.", name=name)
    if not game.rolls_left or five_alike(game.dice):
        return _("Pick a box.")
    if len(view.held) == DICE_COUNT:
        return _("All five dice are held: release one to roll, or pick a box.")
    return _("Hold dice and roll again, or pick a box.")


def news(view: View, stakes: str | None, tumbling: bool) -> list[Paragraph]:
    """A Yahtzee, what is at stake, and the latest entries: each with how much it matters."""
    game, paragraphs = view.game, []
    if BLANK not in view.faces and five_alike(view.faces) and not tumbling:
        cheer = f"✦ · ★  {box_label(game.rules, YAHTZEE).upper()}!  ★ · ✦"
        paragraphs.append(Paragraph(Content.styled(cheer, "bold $text-primary"), 2))
    if stakes:
        paragraphs.append(Paragraph(Content.styled(stakes, "bold $text-primary"), 1))
    if catching_up := catching_up_text(game):
        paragraphs.append(Paragraph(Content.styled(catching_up, "$text-primary"), 5))
    for turn in reversed(just_entered(game)):
        special = turn.yahtzee_bonus or turn.upper_bonus or turn.five_alike
        style = "$text-primary" if special else "$text-muted"
        paragraphs.append(Paragraph(Content.styled(turn_text(game, turn), style), 10))
    if view.newcomers:
        paragraphs.append(Paragraph(newcomers_note(view), 11))
    return paragraphs


def _typing_step(view: View) -> str:
    if written := to_redo(view):
        return _(
            "Space brings back {entry} in {box}.",
            entry=dice_text(written.dice) or written.points,
            box=box_label(view.game.rules, written.box),
        )
    if view.faces == NOTHING_TYPED:
        return _(
            "{name}: pick a box for its points, or type the faces.", name=view.game.player.name
        )
    if BLANK in view.faces:
        return _("Type the other faces.")
    return _("Pick a box. To correct a die, click it or press Backspace.")
