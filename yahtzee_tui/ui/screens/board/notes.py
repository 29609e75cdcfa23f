"""The board's words: what to do next, what has just been entered, and the turns so far."""

from yahtzee_tui.engine import Box, Dice, Game, Turn
from yahtzee_tui.engine.dice import DICE_COUNT, ROLLS_PER_TURN, five_alike
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.rule_words import five_alike_note
from yahtzee_tui.i18n.words import box_label, dice_text, round_text, turn_text
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.record import BLANK
from yahtzee_tui.ui.picture import Line, Span, wrapped
from yahtzee_tui.ui.styles import Ink
from yahtzee_tui.ui.widgets.card_rows import box_letter
from yahtzee_tui.ui.widgets.turns import turn_ink

_SPARKLES = "✦  ·  ★  ·  "


def top_line(controller: Controller) -> list[Span]:
    game = controller.game
    parts = [
        Span(round_text(game.rules, game.round)),
        Span(_("{name} to play", name=game.player.name), Ink.STRONG),
    ]
    if game.rolls_made and not controller.typing:
        parts.append(Span(_("Roll {roll}/{rolls}", roll=game.rolls_made, rolls=ROLLS_PER_TURN)))
    return parts


def just_entered(game: Game) -> tuple[Turn, ...]:
    """The turns since a person last had the dice, that person's own included."""
    recent = game.turns[-len(game.players) :]
    by_people = [at for at, turn in enumerate(recent) if game.players[turn.seat].bot is None]
    return recent[max(by_people, default=0) :]


def to_redo(controller: Controller) -> tuple[Dice, Box] | None:
    """The undone turn of real dice that Space would bring back."""
    return controller.taken_back if controller.typing and BLANK in controller.faces else None


def entry_lines(game: Game, width: int) -> list[Line]:
    """Latest first."""
    return [
        line
        for turn in reversed(just_entered(game))
        for line in wrapped(turn_text(game, turn), width, turn_ink(turn))
    ]


def prompt(controller: Controller, cursor: Box | None, guessed_roll: bool) -> Span:
    game, faces = controller.game, controller.faces
    if controller.computers_turn:
        return Span(_("{name} is playing. Space skips ahead.", name=game.player.name))
    if BLANK in faces:
        return Span(_before_dice(controller))
    if note := five_alike_note(game.card, faces):
        return Span(note, Ink.ACCENT)
    if cursor:
        return Span(
            _(
                "Enter, or {letter} again, puts {points} in {box}.",
                letter=box_letter(game.rules, cursor),
                points=game.card.points_in(cursor, faces),
                box=box_label(game.rules, cursor),
            )
        )
    if guessed_roll:
        return Span(_("Pick a box. This tip is for a last roll: t gives one for an earlier roll."))
    if controller.typing:
        return Span(_("Pick a box. To correct a die, click it or press Backspace."))
    if not game.rolls_left or five_alike(faces):
        return Span(_("Pick a box."))
    if len(controller.held) == DICE_COUNT:
        return Span(_("All five dice are held: release one to roll, or pick a box."))
    return Span(_("Hold dice and roll again, or pick a box."))


def cheering_line(game: Game, step: int, width: int) -> Line:
    word = f"  {box_label(game.rules, Box.YAHTZEE).upper()}!  "
    side = (width - len(word)) // 2
    sparkles = (_SPARKLES * width)[step % len(_SPARKLES) :][:side]
    return [Span(sparkles, Ink.ACCENT), Span(word, Ink.GOLD), Span(sparkles[::-1], Ink.ACCENT)]


def _before_dice(controller: Controller) -> str:
    name = controller.game.player.name
    if not controller.typing:
        return _("{name}, press Space to roll.", name=name)
    if turn := to_redo(controller):
        dice, box = turn
        return _(
            "Type the five faces. Space brings back {dice} in {box}.",
            dice=dice_text(dice),
            box=box_label(controller.game.rules, box),
        )
    return _("{name}, roll your dice, then type or click the five faces.", name=name)
