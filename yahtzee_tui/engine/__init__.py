"""The rules of the game as immutable values. It knows no screen, storage or language."""

from yahtzee_tui.engine.boxes import UPPER_BOXES, UPPER_FACE, YAHTZEE, Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import Dice
from yahtzee_tui.engine.game import Game, Setup
from yahtzee_tui.engine.moves import (
    Choice,
    ComeBack,
    End,
    Entry,
    Join,
    Keep,
    LastRound,
    Leave,
    Move,
    OutOfTurn,
    Position,
    Roll,
    SeatChange,
    Turn,
)
from yahtzee_tui.engine.players import Level, Player
from yahtzee_tui.engine.real_dice import Written
from yahtzee_tui.engine.record import Record
from yahtzee_tui.engine.refusal import BadInput, IllegalMove, Phrase, Refusal
from yahtzee_tui.engine.rule_description import DEFAULT_RULES, EXAMPLES, RULE_SETS
from yahtzee_tui.engine.rules import Joker, Order, RuleSet
from yahtzee_tui.engine.seats import Seat
from yahtzee_tui.engine.series import Series

__all__ = [
    "DEFAULT_RULES",
    "EXAMPLES",
    "RULE_SETS",
    "UPPER_BOXES",
    "UPPER_FACE",
    "YAHTZEE",
    "BadInput",
    "Box",
    "Card",
    "Choice",
    "ComeBack",
    "Dice",
    "End",
    "Entry",
    "Game",
    "IllegalMove",
    "Join",
    "Joker",
    "Keep",
    "LastRound",
    "Leave",
    "Level",
    "Move",
    "Order",
    "OutOfTurn",
    "Phrase",
    "Player",
    "Position",
    "Record",
    "Refusal",
    "Roll",
    "RuleSet",
    "Seat",
    "SeatChange",
    "Series",
    "Setup",
    "Turn",
    "Written",
]
