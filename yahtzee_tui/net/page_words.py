"""The `state` that a page is sent: all that it draws, in its reader's language."""

from yahtzee_tui.engine import UPPER_BOXES, Box, Card, Game, Level, RuleSet
from yahtzee_tui.engine.dice import ROLLS_PER_TURN
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.rules import RULE_SETS
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.rule_summary import rules_summary
from yahtzee_tui.i18n.rule_words import five_alike_note, how_it_scores
from yahtzee_tui.i18n.words import (
    box_label,
    dice_text,
    level_name,
    outcome_text,
    round_text,
    rules_name,
    turn_text,
)
from yahtzee_tui.net.figures import Assessment, Figures
from yahtzee_tui.net.protocol import Message
from yahtzee_tui.net.room import Room
from yahtzee_tui.net.roster import Member
from yahtzee_tui.play.intents import Undo
from yahtzee_tui.play.roles import Role, check_at_shared_table
from yahtzee_tui.storage.record import Record


def page_labels() -> Message:
    """What does not depend on a table."""
    return {
        "labels": {"name": _("Name"), "roll": _("Roll"), "total": _("Total")},
        "levels": {level: level_name(level) for level in Level},
        "rule_sets": {key: rules_name(rules) for key, rules in RULE_SETS.items()},
    }


def page_parts(figures: Figures, room: Room, member: Member) -> Message:
    seating, record, role = room.seating, room.record, room.role(member)
    rules = seating.roster.rules
    parts: Message = {
        "step": room.step,
        "you": {"name": member.name, "seat": seating.seat_of(member), "host": role.host},
        "rules": {"key": rules.key, "name": rules_name(rules), "summary": rules_summary(rules)},
        "players": [
            {"name": player.name, "bot": bool(player.bot), "away": room.is_away(seat)}
            for seat, player in enumerate(seating.players)
        ],
        "watchers": [each.name for each in seating.watchers if room.is_present(each)],
        "full": len(seating.players) >= MAX_PLAYERS,
        "turn": None,
        "results": None,
    }
    if record is None:
        return parts
    game = record.game
    assessment = figures.of(room, game)
    parts["boxes"] = _boxes(rules)
    parts["cards"] = [*map(_card, game.cards)]
    parts["chances"] = _chances(assessment)
    parts["last_entry"] = turn_text(game, game.turns[-1]) if game.turns else ""
    parts["can_undo"] = _can_undo(record, role)
    if game.finished:
        parts["results"] = _results(game, assessment)
    else:
        parts["turn"] = _turn(record, role)
    return parts


def _boxes(rules: RuleSet) -> list[Message]:
    return [
        {
            "box": box,
            "label": box_label(rules, box),
            "how": how_it_scores(rules, box),
            "upper": box in UPPER_BOXES,
        }
        for box in rules.boxes
    ]


def _card(card: Card) -> Message:
    return {
        "filled": dict(card.filled),
        "upper_sum": card.upper_sum,
        "upper_bonus": card.upper_bonus,
        "yahtzee_bonus": card.yahtzee_bonus,
        "total": card.total,
    }


def _turn(record: Record, role: Role) -> Message:
    from yahtzee_tui.reports.standings import last_round_text

    game = record.game
    mine = game.seat in role.seats and not game.computer
    offers: dict[Box, int] = game.card.legal_points(game.dice) if game.dice else {}
    return {
        "seat": game.seat,
        "mine": mine,
        "round": round_text(game.rules, game.round),
        "who": _("{name} to play", name=game.player.name),
        "roll": _("Roll {roll}/{rolls}", roll=game.rolls_made, rolls=ROLLS_PER_TURN),
        "rolls_made": game.rolls_made,
        "dice": game.dice,
        "dice_text": dice_text(game.dice),
        "held": sorted(record.draft.held),
        "can_roll": mine and game.rolls_left > 0,
        "can_hold": mine and bool(game.dice) and game.rolls_left > 0,
        "offers": offers,
        "note": five_alike_note(game.card, game.dice) or last_round_text(game),
    }


def _chances(assessment: Assessment) -> dict[int, str]:
    from yahtzee_tui.reports.standings import percentages

    chances = assessment.chances
    shares = percentages([*chances.values()]) if chances else ()
    return {seat: f"{share}%" for seat, share in zip(chances, shares, strict=True)}


def _can_undo(record: Record, role: Role) -> bool:
    try:
        check_at_shared_table(record.game, Undo(), role)
    except ValueError:
        return False
    return not record.reviewed


def _results(game: Game, assessment: Assessment) -> Message:
    return {
        "outcome": outcome_text(game),
        "places": game.places,
        "reviews": [
            dict(zip(("par", "luck", "mistakes"), review.rounded, strict=True))
            for review in assessment.reviews
        ],
    }
