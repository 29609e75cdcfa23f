"""A game as a page draws it: the cards, the turn and the results."""

from yahtzee_tui.engine import Card, Game
from yahtzee_tui.engine.dice import DICE_COUNT, ROLLS_PER_TURN
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import Record
from yahtzee_tui.i18n import _, ngettext
from yahtzee_tui.net.figures import Assessment
from yahtzee_tui.net.memo import Memo
from yahtzee_tui.net.page_people import action, stand_in_action
from yahtzee_tui.net.protocol import Message
from yahtzee_tui.net.room import Room
from yahtzee_tui.play.roles import Role, may_undo
from yahtzee_tui.views.results import series_text
from yahtzee_tui.views.rule_words import five_alike_note
from yahtzee_tui.views.standings import last_round_text, percentages
from yahtzee_tui.views.words import catching_up_text, outcome_text, round_text, turn_text

NO_GAME: Message = {
    "cards": [],
    "chances": {},
    "series": None,
    "last_entry": "",
    "stakes": "",
    "can_undo": False,
    "turn": None,
    "results": None,
}

_BY_ROOM = Memo()


def game_parts(room: Room, role: Role, record: Record, assessment: Assessment) -> Message:
    game = record.game
    facts = game.cards, game.players, game.contenders, game.seat, record.series
    return {
        **_BY_ROOM.get(room, facts, lambda: _between_entries(record)),
        "chances": _chances(assessment),
        "results": _results(game, assessment) if game.finished else None,
        **dice_parts(room, role, record),
    }


def dice_parts(room: Room, role: Role, record: Record) -> Message:
    """All that a roll or a hold can change."""
    return {
        "can_undo": may_undo(record, role),
        "turn": None if record.game.finished else _turn(room, record, role),
    }


def _between_entries(record: Record) -> Message:
    """What no roll or hold changes."""
    game = record.game
    return {
        "cards": [*map(_card, game.cards)],
        "series": _series(record),
        "last_entry": turn_text(game, game.turns[-1]) if game.turns else "",
        "stakes": catching_up_text(game) or last_round_text(game) or "",
    }


def _card(card: Card) -> Message:
    return {
        "filled": dict(card.filled),
        "upper_sum": card.upper_sum,
        "upper_bonus": card.upper_bonus,
        "bonus_lost": card.bonus_out_of_reach,
        "yahtzee_bonus": card.yahtzee_bonus,
        "total": card.total,
    }


def _chances(assessment: Assessment) -> dict[int, Message]:
    chances = assessment.chances
    shares = percentages([*chances.values()]) if chances else ()
    return {seat: _chance(share) for seat, share in zip(chances, shares, strict=True)}


def _chance(percent: int) -> Message:
    figure = f"{percent}%"
    return {"percent": percent, "text": _("{chance} to win", chance=figure)}


def _series(record: Record) -> Message | None:
    if record.series is None or len(record.game.players) < 2:
        return None
    standing = record.standing
    wins = {name_key(tally.name): tally.wins for tally in standing.tallies}
    counts = (wins.get(name_key(player.name), 0) for player in record.game.players)
    return {
        "text": series_text(standing),
        "wins": [
            {"count": count, "text": ngettext("{count} win", "{count} wins", count)}
            for count in counts
        ],
    }


def _turn(room: Room, record: Record, role: Role) -> Message:
    game, held = record.game, record.draft.held
    mine = game.seat in role.seats and not game.computer
    roll = _("Roll {roll}/{rolls}", roll=game.rolls_made, rolls=ROLLS_PER_TURN)
    who = _("Your turn") if mine else _("{name} to play", name=game.player.name)
    name, faces = game.player.name, ", ".join(map(str, game.dice))
    return {
        "seat": game.seat,
        "mine": mine,
        "round": round_text(game.rules, game.round),
        "who": who,
        "roll": roll if game.dice else "",
        "spoken": f"{name}, {roll}: {faces}." if game.dice else f"{who}.",
        "rolls_made": game.rolls_made,
        "dice": game.dice or (0,) * DICE_COUNT,
        "held": sorted(held),
        "can_hold": mine and bool(game.dice) and game.rolls_left > 0,
        "offers": game.card.legal_points(game.dice) if game.dice else {},
        "hint": _hint(game) if mine else "",
        "before_zero": _("You have rolls left. Take 0 in this box?") if game.rolls_left else "",
        "note": five_alike_note(game.card, game.dice),
        "button": _roll_button(game, len(held)) if mine else _waiting_button(room, game, role),
    }


def _hint(game: Game) -> str:
    if not game.dice:
        return ""
    return _("Tap dice to hold them, or pick a box.") if game.rolls_left else _("Pick a box.")


def _roll_button(game: Game, held: int) -> Message:
    if not game.rolls_left:
        return _idle(_("No rolls left"))
    if held == DICE_COUNT:
        return _idle(_("All five are held"))
    return action(ngettext("Roll {count} die", "Roll {count} dice", DICE_COUNT - held), "roll")


def _waiting_button(room: Room, game: Game, role: Role) -> Message:
    if game.computer and game.seat in role.seats:
        return action(_("Back to the game"), "back", seat=game.seat)
    if game.computer and (role.host or role.seats):
        return action(_("Skip ahead"), "hurry")
    if not game.computer and room.is_away(game.seat):
        if role.host:
            # It stands where Roll does, so a tap out of habit must not be enough.
            return stand_in_action(game.seat, game.player.name, ask=True)
        return _idle(_("{name} is away", name=game.player.name))
    return _idle(_("Wait for your turn") if role.seats else _("You are watching"))


def _idle(label: str) -> Message:
    return {"label": label, "request": None, "question": ""}


def _results(game: Game, assessment: Assessment) -> Message:
    return {
        "outcome": outcome_text(game),
        "places": game.places,
        "has_review": not game.ended_early,
        "reviews": [
            dict(zip(("par", "luck", "mistakes"), review.rounded, strict=True))
            for review in assessment.reviews
        ],
    }
