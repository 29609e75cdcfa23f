"""What there is to learn: kinds of mistake, and the rules of thumb that mend them.

It words what `coach.thumb_worth.measure` found, and needs no NumPy itself.
"""

from collections.abc import Sequence

from msgspec import Struct

from yahtzee_tui.coach.error_kinds import Kind
from yahtzee_tui.coach.thumb import Worth
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.storage.analyses import Slip
from yahtzee_tui.views.commentary import chance_text, doing_text
from yahtzee_tui.views.words import decimal, dice_text

_LEAST_SAVING = 0.1  # points a game; below it, casual players follow the rule already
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


class Lesson(Struct, frozen=True):
    rule: str
    example: str
    worth: str


class Lessons(Struct, frozen=True):
    title: str
    note: str
    rules: tuple[Lesson, ...]
    """The one that saves most comes first."""


def kind_name(kind: Kind) -> str:
    return _(_KINDS[kind])


def lessons(worths: Sequence[Worth]) -> Lessons:
    saving = [worth for worth in worths if worth.saving >= _LEAST_SAVING]
    saving.sort(key=lambda worth: -worth.saving)
    if saving:
        note = _("Measured under these rules. The savings are against a casual player’s moves.")
    else:
        note = _("None of the coach’s rules of thumb saves points under these rules.")
    return Lessons(_("Rules of thumb"), note, tuple(map(_lesson, saving)))


def lesson_for(
    kind: Kind, worths: Sequence[Worth], slips: Sequence[Slip] = ()
) -> tuple[Lesson, Sequence[Slip]]:
    """The rule of thumb that would have saved most of `slips`, and those that it would have.

    If none would, it is the nearest to their kind. Where none holds, it says so.
    """

    def saved_by(worth: Worth) -> list[Slip]:
        return [slip for slip in slips if worth.thumb.move(slip.position) == slip.best]

    def merit(worth: Worth) -> tuple[float, int, float]:
        saved = sum(slip.cost for slip in saved_by(worth))
        return saved, -[*worth.thumb.mends, kind].index(kind), worth.saving

    if fitting := [worth for worth in worths if kind in worth.thumb.mends or saved_by(worth)]:
        best = max(fitting, key=merit)
        return _lesson(best), saved_by(best)
    none = _("No rule of thumb for this holds under these rules.")
    return Lesson(none, _("Go by your own example, and try the drills."), ""), ()


def _lesson(worth: Worth) -> Lesson:
    position, alone = worth.example, N_("With {dice} on roll {roll}, {move} is best.")
    example = _(
        N_("With {dice} on roll {roll}, {move} beats {other}.") if worth.worse else alone,
        dice=dice_text(position.dice),
        roll=position.card.rules.rolls - position.rolls_left,
        move=doing_text(position, worth.move),
        other=worth.worse and doing_text(position, worth.worse),
    )
    figures = [
        _("Agrees with best play {share} of the time.", share=chance_text(worth.agreement, 0))
    ]
    if worth.saving >= _LEAST_SAVING:
        figures.append(_("Saves {points} points a game.", points=decimal(worth.saving)))
    return Lesson(say(worth.thumb.rule), example, " ".join(figures))
