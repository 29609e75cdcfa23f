"""Why the engine refused something, in a player's words."""

from yahtzee_tui.engine import RULE_SETS, RuleSet, errors
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, MAX_PLAYERS
from yahtzee_tui.i18n.catalogue import N_, _
from yahtzee_tui.i18n.words import box_label

_PLAIN: dict[type[errors.IllegalMove], str] = {
    errors.GameOver: N_("The game is over."),
    errors.NotRolled: N_("Roll the dice first."),
    errors.NoRollsLeft: N_("No rolls are left: pick a box."),
    errors.AllHeld: N_("All five dice are held: release one to roll, or pick a box."),
    errors.BadDice: N_("A roll is five dice from 1 to 6."),
    errors.BadHold: N_("The kept dice are not the dice on the table."),
    errors.NoSuchBox: N_("These rules have no such box."),
    errors.NothingToUndo: N_("There is no entry to undo."),
    errors.RolledSince: N_("Too late to undo: the dice have been rolled since."),
    errors.SeatsChangedSince: N_("Too late to undo: someone has come or gone since."),
    errors.NotYourTurn: N_("It is not your turn."),
    errors.NotYourEntry: N_("Only the player who made an entry can undo it."),
    errors.NotYours: N_("That is up to the host, or to the player concerned."),
    errors.NoTips: N_("This game has no tips."),
    errors.DailyIsSolo: N_("The daily game is for its one player, from start to end."),
    errors.NotFinished: N_("This game is not finished: play it to its end first."),
    errors.PlayedElsewhere: N_("This game went on in another window. Here it is as it stands."),
    errors.NoSuchSeat: N_("There is no such player."),
    errors.NothingToChange: N_("There is nothing to change for this player."),
    errors.LastPlayer: N_("Nobody would be left to play: end the game instead."),
    errors.NotRealDice: N_("Only real dice can be entered by their points."),
    errors.NotCorrectable: N_("Only a box that was filled from real dice can be corrected."),
    errors.UndoClosed: N_("The review has been opened, so this game is final."),
    errors.ComputersTurn: N_("The computer is playing. Space skips ahead."),
    errors.DiceNotTyped: N_("Type the five faces first, with the keys 1-6."),
    errors.AllTyped: N_("All five dice are in: pick a box, or correct them with Backspace."),
}


def refusal_text(error: errors.IllegalMove, rules: RuleSet) -> str:
    match error:
        case errors.BoxFilled():
            return _("{box} is already filled.", box=box_label(rules, error.box))
        case errors.BoxBarred():
            boxes = ", ".join(box_label(rules, box) for box in error.allowed)
            return _("The joker rule allows only: {boxes}.", boxes=boxes)
        case errors.BadPoints():
            return _(
                "{box} can hold only: {choices}.",
                box=box_label(rules, error.box),
                choices=", ".join(map(str, error.possible)),
            )
        case errors.BreaksOtherEntry():
            return _(
                "That would make the entry of round {round}, in {box}, illegal. {reason}",
                round=error.round,
                box=box_label(rules, error.box),
                reason=refusal_text(error.cause, rules),
            )
    return _(_PLAIN[type(error)])


def unknown_rules_text(key: str) -> str:
    return _(
        "There is no rule set “{name}”: choose from {choices}.",
        name=key,
        choices=", ".join(RULE_SETS),
    )


def seating_text(error: errors.BadPlayers) -> str:
    match error:
        case errors.PlayerCount():
            return _(
                "A game takes 1 to {most} players, not {count}.",
                most=MAX_PLAYERS,
                count=error.count,
            )
        case errors.NameTooLong():
            return _(
                "The name “{start}...” is too long: use {most} characters at most.",
                start=error.name[:MAX_NAME_LENGTH],
                most=MAX_NAME_LENGTH,
            )
        case errors.DuplicateName():
            return _("Two players are called “{name}”: give each their own name.", name=error.name)
    return _("A name cannot be empty.")
