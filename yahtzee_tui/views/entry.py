"""Writing real dice in a cell, and correcting one: what is offered, and what typed digits mean."""

from dataclasses import replace
from typing import NamedTuple

from msgspec import Struct

from yahtzee_tui.engine import Box, Card, Game, IllegalMove, Turn, Written, amendments
from yahtzee_tui.engine.dice import DICE_COUNT, checked, five_alike
from yahtzee_tui.engine.real_dice import hand_scoring, hidden_five_alike, possible_points
from yahtzee_tui.i18n import _, say
from yahtzee_tui.play import actions, effects
from yahtzee_tui.play.names import names_at
from yahtzee_tui.play.permissions import check
from yahtzee_tui.views.offers import Button, Viewpoint
from yahtzee_tui.views.words import box_label, dice_text, points_text


class Place(NamedTuple):
    seat: int
    box: Box


class EntryView(Struct, frozen=True):
    """A button with a `question` and `choices` asks whether the dice came with the first roll."""

    name: str
    colour: int
    label: str
    text: str
    """What the field starts with."""
    problem: str = ""
    """Why nothing can go where the entry is to be moved."""
    values: tuple[Button, ...] = ()
    """All the points that the box can get."""
    five_alike: tuple[Button, ...] = ()
    """Points alone would not tell these from other dice, and a bonus hangs on it."""
    boxes: dict[Box, str] = {}
    """For a correction: where it can be moved, its own box and column included."""
    seats: dict[int, str] = {}
    erase: Button | None = None


def entry_view(viewpoint: Viewpoint, cell: Place, to: Place | None = None) -> EntryView:
    """For an open cell or a filled one, which may be moved `to` another.

    Raises IllegalMove unless the viewer may write there.
    """
    table, game, to = viewpoint.table, _game(viewpoint), to or cell
    turn, names = _turn_in(game, cell), names_at(table)
    check(*viewpoint, _action(game, cell, actions.Write(*cell)))
    card, problem, points, hands = _card_for(game, cell, to), "", [], []
    try:
        check(*viewpoint, _action(game, cell, actions.Write(*to)))
        points = possible_points(card, to.box)
        hands = hidden_five_alike(card, to.box) if card.rules.yahtzee_bonus else []
    except IllegalMove as refusal:
        problem = say(refusal)

    def button(label: str, written: Written) -> Button:
        return _button(label, game, cell, to, written)

    assert table.record
    before = Written.of(turn) if turn else table.record.draft.undone
    text = str(points[-1]) if len(points) == 2 else ""  # made, or crossed out
    if before and before.box == cell.box:
        text = "".join(map(str, before.dice)) or str(before.points)
    player = game.players[to.seat]
    return EntryView(
        names[player.id],
        table.person(player.id).colour,
        box_label(game.rules, to.box),
        text,
        problem,
        tuple(button(str(each), Written(to.box, points=each)) for each in points),
        tuple(
            button(str(hand[0]), Written(to.box, hand))
            for hand in hands
            if card.bonus_for(hand) or (card.rules.counts_yahtzees and card.points_in(to.box, hand))
        ),
        _boxes(game, cell) if turn else {},
        {seat: names[game.players[seat].id] for seat in _seats(viewpoint, cell)} if turn else {},
        viewpoint.offer(_("Empty the cell"), actions.Correct(*cell)) if turn else None,
    )


def typed_button(viewpoint: Viewpoint, text: str, cell: Place, to: Place | None = None) -> Button:
    """Five digits are faces, and any other number is points. The label says what they would write.

    Raises IllegalMove for what the box cannot hold.
    """
    game, to = _game(viewpoint), to or cell
    card, digits = _card_for(game, cell, to), [int(each) for each in text if each.isdecimal()]
    if len(digits) == DICE_COUNT:
        dice = checked(digits)
        written, points = Written(to.box, dice), card.points_in(to.box, dice)
    else:
        points = int(text) if text.strip().isdecimal() else -1
        written, dice = Written(to.box, points=points), hand_scoring(card, to.box, points)
    parts = [dice_text(written.dice), points_text(points) if points else _("Crossed out")]
    if five_alike(dice):
        bonus = card.bonus_for(dice)
        parts.append(_("bonus +{points}", points=bonus) if bonus else _("five alike"))
    return _button(" · ".join(filter(None, parts)), game, cell, to, written)


def enter_button(viewpoint: Viewpoint, box: Box) -> Button:
    """For the dice that are showing, rolled or real. Raises IllegalMove."""
    check(*viewpoint, actions.Enter(box))
    assert viewpoint.table.record
    game, label = _game(viewpoint), box_label(_game(viewpoint).rules, box)
    if game.typing and game.card.roll_matters(box, effects.faces(viewpoint.table.record)):
        return _by_roll(label, actions.Enter(box), actions.Enter(box, served=True))
    return Button(label, actions.Enter(box))


def _button(label: str, game: Game, cell: Place, to: Place, written: Written) -> Button:
    later, first = (
        _action(game, cell, actions.Write(*to, written.dice, written.points, served))
        for served in (False, True)
    )
    if written.dice and _card_for(game, cell, to).roll_matters(to.box, written.dice):
        return _by_roll(label, later, first)
    return Button(label, later)


def _by_roll(label: str, later: actions.Action, first: actions.Action) -> Button:
    question = _("Did these dice come with the first roll? That scores more.")
    return Button(label, None, question, choices=(Button(_("No"), later), Button(_("Yes"), first)))


def _action(game: Game, cell: Place, write: actions.Write) -> actions.Action:
    return actions.Correct(*cell, write) if cell.box in game.cards[cell.seat].filled else write


def _game(viewpoint: Viewpoint) -> Game:
    if viewpoint.table.record is None:
        raise IllegalMove("The game has not begun yet.")
    return viewpoint.table.record.game


def _turn_in(game: Game, cell: Place) -> Turn | None:
    filled = cell.box in game.require_seat(cell.seat).card.filled
    return amendments.turn_in(game, *cell) if filled else None


def _card_for(game: Game, cell: Place, to: Place) -> Card:
    """For a correction within its column, the card as it was at the time."""
    turn = _turn_in(game, cell)
    if not turn or to.seat != cell.seat:
        return game.require_seat(to.seat).card
    card = amendments.rewound(game, turn.moves[0]).cards[cell.seat]
    return replace(card, filled={box: each for box, each in card.filled.items() if box != to.box})


def _boxes(game: Game, cell: Place) -> dict[Box, str]:
    labels = {box: box_label(game.rules, box) for box in game.rules.boxes}
    swaps = (box for box in game.cards[cell.seat].filled if box != cell.box)
    return labels | {box: _("{box} (the two swap)", box=labels[box]) for box in swaps}


def _seats(viewpoint: Viewpoint, cell: Place) -> list[int]:
    def may_take(seat: int, card: Card) -> bool:
        moves = (actions.Correct(*cell, actions.Write(seat, box)) for box in card.open_boxes)
        return seat == cell.seat or any(map(viewpoint.may, moves))

    return [seat for seat, card in enumerate(_game(viewpoint).cards) if may_take(seat, card)]
