"""The rules of the game as immutable values. It uses the standard library and no language."""

from yahtzee_tui.engine.boxes import UPPER_BOXES, UPPER_FACE, Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import Dice
from yahtzee_tui.engine.errors import BadPlayers, IllegalMove
from yahtzee_tui.engine.game import Game, Setup
from yahtzee_tui.engine.moves import Choice, Entry, Keep, Move, Position, Roll, Turn
from yahtzee_tui.engine.players import Level, Player
from yahtzee_tui.engine.rules import DEFAULT_RULES, RULE_SETS, Joker, RuleSet

__all__ = [
    "DEFAULT_RULES",
    "RULE_SETS",
    "UPPER_BOXES",
    "UPPER_FACE",
    "BadPlayers",
    "Box",
    "Card",
    "Choice",
    "Dice",
    "Entry",
    "Game",
    "IllegalMove",
    "Joker",
    "Keep",
    "Level",
    "Move",
    "Player",
    "Position",
    "Roll",
    "RuleSet",
    "Setup",
    "Turn",
]
