"""The words for the engine's values, and for numbers and lists."""

from collections.abc import Iterable
from datetime import date, datetime

from yahtzee_tui.engine import Box, Dice, Game, RuleSet, Turn
from yahtzee_tui.i18n.catalogue import N_, _, ngettext, pgettext, say

_BUILT_IN_NAMES = {
    "house": N_("House rules"),
    "official": N_("Official rules"),
    "free-joker": N_("Free joker"),
    "classic": N_("Classic"),
    "yatzy": N_("Yatzy"),
    "yacht": N_("Yacht"),
    "yacht-dice": N_("Yacht Dice"),
}


def box_label(rules: RuleSet, box: Box) -> str:
    return say(rules.label(box))


def rules_name(rules: RuleSet) -> str:
    """May be a user's text."""
    return rules.name or _(_BUILT_IN_NAMES[rules.key])


def game_name(rules: RuleSet, daily: date | None) -> str:
    """A daily game goes by its date, and any other by its rules."""
    return _("Daily {day}", day=daily.isoformat()) if daily else rules_name(rules)


def dice_text(dice: Dice) -> str:
    return "-".join(map(str, dice))


def round_text(game: Game) -> str:
    return _("Round {round}/{rounds}", round=game.round, rounds=game.rounds)


def series_length_text(best_of: int | None) -> str:
    return _("Best of {count}", count=best_of) if best_of else _("One game")


def points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def gain_text(turn: Turn) -> str:
    """The points of a turn, and any bonuses that came with them: "8+35"."""
    bonuses = filter(None, (turn.yahtzee_bonus, turn.upper_bonus))
    return "+".join(map(str, (turn.points, *bonuses)))


def turn_text(game: Game, turn: Turn) -> str:
    """What a turn put on the card, bonuses included."""
    player = game.players[turn.seat]
    facts = {"name": player.name, "points": turn.points, "box": box_label(game.rules, turn.box)}
    if turn.by_computer and player.bot is None:
        parts = [_("The computer entered {points} in {box} for {name}.", **facts)]
    else:
        parts = [_("{name} entered {points} in {box}.", **facts)]
    if turn.yahtzee_bonus:
        parts.append(_("Yahtzee bonus: +{points}!", points=turn.yahtzee_bonus))
    if turn.upper_bonus:
        parts.append(_("Upper bonus: +{points}!", points=turn.upper_bonus))
    return " ".join(parts)


def outcome_text(game: Game) -> str:
    """How a finished game ended."""
    if game.ended_early:
        return _("The game was ended early, with no winner.")
    winners = [winner.name for winner in game.winners]
    total = max(game.cards[seat].total for seat in game.contenders)
    if len(game.players) == 1:
        return ngettext(
            "{name} scored {count} point.", "{name} scored {count} points.", total, name=winners[0]
        )
    if len(winners) == 1:
        return ngettext(
            "{name} wins with {count} point!",
            "{name} wins with {count} points!",
            total,
            name=winners[0],
        )
    return ngettext(
        "{names} share the win with {count} point!",
        "{names} share the win with {count} points!",
        total,
        names=listed(winners),
    )


def listed(items: Iterable[str]) -> str:
    return _joined(N_("{others} and {last}"), [*items])


def either(items: Iterable[str]) -> str:
    return _joined(N_("{others} or {last}"), [*items])


def _joined(message: str, items: list[str]) -> str:
    return _(message, others=", ".join(items[:-1]), last=items[-1]) if items[1:] else "".join(items)


def decimal(number: float, places: int = 1) -> str:
    return f"{number:z.{places}f}".replace(".", pgettext("decimal mark", "."))


def day_text(moment: datetime) -> str:
    return moment.astimezone().date().isoformat()
