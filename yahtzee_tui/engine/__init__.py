"""The rules of the game as immutable values. It uses the standard library and no language."""

from yahtzee_tui.engine.boxes import UPPER_BOXES, UPPER_FACE, Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import Dice
from yahtzee_tui.engine.errors import BadPlayers, IllegalMove
from yahtzee_tui.engine.game import Game, Setup
from yahtzee_tui.engine.moves import (
    Choice,
    ComeBack,
    End,
    Entry,
    Join,
    Keep,
    Leave,
    Move,
    Position,
    Roll,
    SeatChange,
    Turn,
)
from yahtzee_tui.engine.players import Level, Player
from yahtzee_tui.engine.real_dice import Written
from yahtzee_tui.engine.rules import DEFAULT_RULES, RULE_SETS, Joker, RuleSet
from yahtzee_tui.engine.seats import Seat
from yahtzee_tui.engine.series import Series

__all__ = [
    "DEFAULT_RULES",
    "RULE_SETS",
    "UPPER_BOXES",
    "UPPER_FACE",
    "BadPlayers",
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
    "Leave",
    "Level",
    "Move",
    "Player",
    "Position",
    "Roll",
    "RuleSet",
    "Seat",
    "SeatChange",
    "Series",
    "Setup",
    "Turn",
    "Written",
]
