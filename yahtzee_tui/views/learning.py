"""A player's errors, in words."""

from yahtzee_tui.coach.error_kinds import Kind
from yahtzee_tui.engine import Position
from yahtzee_tui.engine.dice import ROLLS_PER_TURN
from yahtzee_tui.i18n import N_, _

_KINDS = {
    Kind.STOPPED_EARLY: N_("Stopping too soon"),
    Kind.ROLLED_ON: N_("Rerolling a made hand"),
    Kind.SPENT_CHANCE: N_("Spending Chance"),
    Kind.WRONG_ZERO: N_("A zero in the wrong box"),
    Kind.AVOIDED_ZERO: N_("Dodging a cheap zero"),
    Kind.POOR_UPPER: N_("A poor upper entry"),
    Kind.MISSED_UPPER: N_("Passing up an upper box"),
    Kind.WRONG_BOX: N_("The wrong box"),
    Kind.MISSED_STRAIGHT: N_("Overlooking a straight"),
    Kind.CHASED_STRAIGHT: N_("Chasing a straight"),
    Kind.KEPT_TWO_PAIRS: N_("Keeping two pairs"),
    Kind.KEPT_TOO_MANY: N_("Keeping too many dice"),
    Kind.KEPT_TOO_FEW: N_("Keeping too few dice"),
    Kind.WRONG_DICE: N_("Keeping the wrong dice"),
}


def kind_name(kind: Kind) -> str:
    return _(_KINDS[kind])


def moment_text(position: Position) -> str:
    roll = ROLLS_PER_TURN - position.rolls_left
    return _("Round {round}, roll {roll}", round=len(position.card.filled) + 1, roll=roll)
