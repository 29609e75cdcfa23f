"""All that a page is sent to draw, in its reader's language. `page/messages.d.ts` has the types."""

from functools import lru_cache

from yahtzee_tui.engine import UPPER_BOXES, Level, RuleSet
from yahtzee_tui.engine.dice import POSITIONS
from yahtzee_tui.engine.rules import RULE_SETS
from yahtzee_tui.engine.series import SERIES_LENGTHS
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.net.figures import Figures
from yahtzee_tui.net.page_game import NO_GAME, dice_parts, game_parts
from yahtzee_tui.net.page_people import people_parts
from yahtzee_tui.net.protocol import Message
from yahtzee_tui.net.room import Room
from yahtzee_tui.net.roster import Member
from yahtzee_tui.play.names import level_name
from yahtzee_tui.views.rule_summary import rules_summary
from yahtzee_tui.views.rule_words import five_alike_rules, how_it_scores
from yahtzee_tui.views.words import box_label, rules_name, series_length_text


def page_labels() -> Message:
    """What does not depend on a table."""
    return {
        "labels": _labels(),
        "dice": [_("Die {number}", number=position + 1) for position in POSITIONS],
        "levels": [(level, level_name(level)) for level in Level],
        "rule_sets": [(key, rules_name(rules)) for key, rules in RULE_SETS.items()],
        "series": [(str(n or ""), series_length_text(n)) for n in (None, *SERIES_LENGTHS)],
    }


def page_parts(figures: Figures, room: Room, member: Member, dice_only: bool) -> Message:
    record, roster = room.record, room.seating.roster
    role = room.role(member)
    if record and dice_only:
        return {"step": room.step, **dice_parts(room, role, record)}
    game = game_parts(room, role, record, figures.of(room, record.game)) if record else NO_GAME
    return {
        "step": room.step,
        "rules": _rules(roster.rules, current_language()),
        "best_of": roster.best_of,
        "warning": (
            _("The server cannot save this table just now. The game goes on.")
            if room.save_error
            else ""
        ),
        **people_parts(room, member, role),
        **game,
    }


@lru_cache(maxsize=64)
def _rules(rules: RuleSet, _language: str) -> Message:
    boxes = [
        {
            "box": box,
            "label": box_label(rules, box),
            "how": how_it_scores(rules, box),
            "upper": box in UPPER_BOXES,
        }
        for box in rules.boxes
    ]
    return {
        "key": rules.key,
        "name": rules_name(rules),
        "summary": rules_summary(rules),
        "five_alike": " ".join(five_alike_rules(rules)),
        "boxes": boxes,
        "upper_bonus": rules.upper_bonus,
        "upper_target": rules.upper_target,
        "upper_rule": _(
            "{bonus} for {target} or more", bonus=rules.upper_bonus, target=rules.upper_target
        ),
        "yahtzee_bonus": rules.yahtzee_bonus,
    }


def _labels() -> dict[str, str]:
    return {
        "add": _("Add"),
        "again": _("Play again"),
        "box": _("Box"),
        "close": _("Close"),
        "computer": _("Computer"),
        "copied": _("The link is copied."),
        "copy": _("Copy"),
        "dice": _("Dice"),
        "download": _("Download the record"),
        "end": _("End the game"),
        "end_question": _("End the game for everyone, with no winner?"),
        "filled": _("filled"),
        "held": _("held"),
        "how_to_play": _(
            "Roll up to three times, and tap the dice that you want to keep. "
            "Then tap a box. Each box is filled once."
        ),
        "invite": _("Invite your friends"),
        "invited": _("A table is waiting for you."),
        "join": _("Join the table"),
        "keys": _("Keys: R rolls, 1 to 5 hold, arrows and Enter pick a box, U undoes."),
        "lobby": _("Play together"),
        "luck": _("Luck"),
        "mistakes": _("Mistakes"),
        "name": _("Your name"),
        "new_table": _("Open a table"),
        "offline": _("The table cannot be reached. Trying again..."),
        "par": _("Par"),
        "par_explained": _(
            "Par is what best play averages. Luck is what the dice added or took, "
            "and mistakes are the points that choices gave away."
        ),
        "pitch": _("Open a table, send the link, and roll with your friends."),
        "players": _("Players"),
        "rename": _("Rename"),
        "retry": _("Try again"),
        "rules": _("Rules"),
        "rules_explained": _("How to play"),
        "scorecard": _("Scorecard"),
        "series": _("Series"),
        "start": _("Start the game"),
        "table": _("Table"),
        "total": _("Total"),
        "undo": _("Undo"),
        "upper_bonus": _("Upper bonus"),
        "upper_sum": _("Upper sum"),
        "watchers": _("Watching"),
        "wins": _("Wins"),
        "working": _("Working it out..."),
        "yahtzee_bonus": _("Yahtzee bonus"),
        "you": _("You"),
        "your_turn": _("Your turn"),
    }
