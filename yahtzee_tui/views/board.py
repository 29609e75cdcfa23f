"""A game in play, as one device sees it: the turn, who stands where, and what has just happened."""

import dataclasses
from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from yahtzee_tui.engine import Box, Card, Dice, Game, IllegalMove, Record, Turn, amendments
from yahtzee_tui.engine.dice import DICE_COUNT, five_alike
from yahtzee_tui.engine.record import BLANK, NOTHING_TYPED
from yahtzee_tui.i18n import _, ngettext, say
from yahtzee_tui.play import actions, effects
from yahtzee_tui.play.names import names_at
from yahtzee_tui.play.permissions import check
from yahtzee_tui.play.table import Table
from yahtzee_tui.views.names import as_named_at, short_names
from yahtzee_tui.views.offers import Button, Viewpoint
from yahtzee_tui.views.rule_words import five_alike_note
from yahtzee_tui.views.seats import absence_text
from yahtzee_tui.views.stakes import stakes_text
from yahtzee_tui.views.words import box_label, game_name, round_text, turn_text

_SHORT_WIDTH = 7


class TurnView(Struct, frozen=True):
    """All that a roll or a hold can change."""

    seat: int
    mine: bool
    """This device plays the turn."""
    round: str
    who: str
    """Names the player on turn, for anyone."""
    call: str
    """The same, said to this device."""
    roll: str
    rolls_made: int
    rolls_left: int
    dice: Dice
    """With BLANK for a die that is not rolled or typed yet."""
    held: frozenset[int]
    real_dice: bool
    can_hold: bool
    points: dict[Box, int]
    """What the dice would score, in each box that may take them."""
    prompt: str
    note: str
    """Why five alike may go only where they may, and their bonus."""
    main: Button
    """Where Roll stands. Without an action it says why there is nothing to do."""
    undo: Button | None
    tip: Button | None
    """Its action is SeeTip; or, with a question, SetTips for a host who has yet to allow them."""


class Contestant(Struct, frozen=True):
    """A player of one game."""

    id: str
    name: str
    short: str
    tag: str
    colour: int
    total: int
    mine: bool
    on_turn: bool
    leads: bool
    absence: str


class News(Struct, frozen=True):
    """What changes only with an entry or a seat."""

    title: str
    stakes: str
    """What the last round asks of the player on turn, or that they are catching up."""
    entries: tuple["Entered", ...]
    """Since a person last had the dice, that person's own included."""


class Entered(Struct, frozen=True):
    number: int
    """Of the game's turns, so that an entry is announced only once."""
    seat: int
    box: Box
    text: str
    special: bool


def turn_view(viewpoint: Viewpoint, keys: bool = False) -> TurnView:
    """For a table with a game in play. `keys` words it for a keyboard."""
    table, device = viewpoint
    assert table.record
    record, game = table.record, table.record.game
    name, dice = names_at(table)[game.player.id], effects.faces(record)
    mine = table.awaited == device or viewpoint.may(actions.ClearFaces())
    complete, who = BLANK not in dice, _("{name} to play", name=name)
    call = who
    if table.awaited == device and table.shared:
        alone = len(table.people_of(device)) == 1
        call = _("Your turn") if alone else _("Your turn, {name}", name=name)
    if mine:
        prompt = _prompt(record, name if call == who else "", keys)  # a call has named them already
    else:
        prompt = _onlooker_prompt(table, game, name, keys)
    roll = _("Roll {roll}/{rolls}", roll=game.rolls_made, rolls=game.rules.rolls)
    position = effects.with_dice(record).position if complete else None
    return TurnView(
        seat=game.seat,
        mine=mine,
        round=round_text(game),
        who=who,
        call=call,
        roll=roll if game.rolls_made and not game.typing else "",
        rolls_made=game.rolls_made,
        rolls_left=game.rolls_left,
        dice=dice,
        held=record.draft.held,
        real_dice=game.typing,
        can_hold=mine and viewpoint.may(actions.ToggleHold(0)),
        points=position.legal_points if position else {},
        prompt=prompt,
        note=five_alike_note(game.card, dice) if complete else "",
        main=_main_button(viewpoint, record, mine),
        undo=viewpoint.offer(_("Undo"), actions.Undo()) if game.turns else None,
        tip=_tip_button(viewpoint, record) if mine else None,
    )


def why_not(viewpoint: Viewpoint, action: actions.Action) -> str:
    """For a key or a tap that cannot be obeyed. Empty if it can."""
    try:
        check(*viewpoint, action)
    except IllegalMove as refusal:
        return say(refusal)
    return ""


def contestants(viewpoint: Viewpoint, game: Game) -> tuple[Contestant, ...]:
    """By seat, for any of the table's games."""
    table, device = viewpoint
    names, shorts, tags = names_at(table), short_names(table, _SHORT_WIDTH), short_names(table)
    totals = {game.cards[seat].total for seat in game.contenders}
    return tuple(
        Contestant(
            person.id,
            names[person.id],
            shorts[person.id],
            tags[person.id],
            person.colour,
            seat.card.total,
            mine=person.device == device,
            on_turn=number == game.seat and not game.finished,
            leads=len(totals) > 1 and not seat.dropped and seat.card.total == max(totals),
            absence="" if game.finished else absence_text(table, person),
        )
        for number, seat in enumerate(game.seats)
        for person in [table.person(seat.player.id)]
    )


def news(table: Table) -> News:
    """For a table with a game in play."""
    assert table.record
    game = as_named_at(table, table.record.game)
    recent = list(enumerate(game.turns))[-len(game.seats) :]
    by_people = [at for at, (_number, turn) in enumerate(recent) if not turn.by_computer]
    entries = (
        Entered(number, turn.seat, turn.box, turn_text(game, turn), is_special(turn))
        for number, turn in recent[max(by_people, default=0) :]
    )
    return News(title(table.record), stakes_text(game), tuple(entries))


def title(record: Record) -> str:
    series = record.series
    if series and series.best_of:
        return _("Game {number} of {games}", number=series.games + 1, games=series.best_of)
    name = game_name(record.game.rules, record.daily)
    return " · ".join([_("Real dice"), name]) if record.game.setup.real_dice else name


def taken_back(before: Table, table: Table) -> str:
    """Names the person's entry that a change has undone or erased. Mostly empty."""
    if not (before.game and table.game and before.game.players == table.game.players):
        return ""
    if len(table.game.turns) >= len(before.game.turns):
        return ""
    game, cards = as_named_at(before, before.game), table.game.cards
    gone = (turn for turn in game.turns if turn.box not in cards[turn.seat].filled)
    entries = [turn_text(game, turn) for turn in gone if not turn.by_computer]
    return _("Taken back: {entry}", entry=entries[-1]) if entries else ""


def cards_to_weigh(game: Game) -> Mapping[int, Card]:
    """By seat, for the winning chances. Empty where there are none to show.

    While an entry can be undone they are those from before it, or the chances would rate each box.
    """
    if game.finished or game.shortened or len(game.contenders) < 2:
        return {}
    cards = {seat: game.cards[seat] for seat in game.contenders}
    with suppress(IllegalMove):
        entry = amendments.turn_to_undo(game)
        for turn in () if entry.real_dice else game.turns[game.turns.index(entry) :]:
            cards[turn.seat] = _without(cards[turn.seat], turn)
    return cards


def _without(card: Card, turn: Turn) -> Card:
    return dataclasses.replace(
        card,
        filled={box: points for box, points in card.filled.items() if box != turn.box},
        yahtzees=card.yahtzees - turn.five_alike,
        yahtzee_bonus=card.yahtzee_bonus - turn.yahtzee_bonus,
    )


def is_special(turn: Turn) -> bool:
    return bool(turn.yahtzee_bonus or turn.upper_bonus or turn.five_alike)


def _prompt(record: Record, name: str, keys: bool) -> str:
    game, typed = record.game, record.draft.typed
    if game.typing and not game.dice and BLANK in typed:
        if typed != NOTHING_TYPED:
            return _("Give the other faces.")
        text = _("Pick a box for its points, or give the faces.")
        return f"{name}: {text}" if name else text
    if not game.dice and not game.typing:
        text = _("{name}, press Space to roll.", name=name) if name else _("Press Space to roll.")
        return text if keys else ""
    if game.typing or not game.rolls_left or five_alike(game.dice):
        due, *others = game.card.allowed_boxes
        if others:
            return _("Pick a box.")
        return _("This turn must go in {box}.", box=box_label(game.rules, due))
    if len(record.draft.held) == DICE_COUNT:
        return _("All five dice are held: release one to roll, or pick a box.")
    if keys:
        return _("Hold dice and roll again, or pick a box.")
    return _("Tap dice to hold them, or pick a box.")


def _onlooker_prompt(table: Table, game: Game, name: str, keys: bool) -> str:
    if game.computer and keys:
        return _("{name} is playing. Space skips ahead.", name=name)
    if not game.computer and table.is_away(table.person(game.player.id)):
        return _("Waiting for {name}, who is away.", name=name)
    return _("{name} is playing.", name=name)


def _main_button(viewpoint: Viewpoint, record: Record, mine: bool) -> Button:
    game, free = record.game, DICE_COUNT - len(record.draft.held)
    if game.computer:
        return viewpoint.offer(_("Skip ahead"), actions.Hurry()) or Button(_("Waiting"))
    if not mine:
        return Button(_("Waiting"))
    if game.typing:
        return Button(_("Pick a box"))
    label = ngettext("Roll {count} die", "Roll {count} dice", free)
    idle = _("All five are held") if game.rolls_left else _("No rolls left")
    return viewpoint.offer(label, actions.RollDice()) or Button(idle)


def _tip_button(viewpoint: Viewpoint, record: Record) -> Button | None:
    if viewpoint.table.tips_on or record.daily or record.game.shortened:
        first = record.game.seat not in record.assisted and not record.game.setup.real_dice
        question = _("A game with tips stays out of the high scores. Show one?") if first else ""
        return viewpoint.offer(_("Tip"), actions.SeeTip(), question)
    question = _("Allow tips for everyone at this table? Whoever takes one sets no high score.")
    return viewpoint.offer(_("Allow tips"), actions.SetTips(True), question)
