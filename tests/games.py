"""Seeded games to test with, played by a quick and plain strategy."""

from collections.abc import Sequence

from yahtzee_tui.engine import (
    RULE_SETS,
    Choice,
    Dice,
    Game,
    Keep,
    Level,
    Player,
    Position,
    Roll,
    RuleSet,
    Setup,
)
from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage.games import GameStore, SavedGame

Players = str | Sequence[Player | str]


def seats(players: Players) -> tuple[Player, ...]:
    """Seats from `"Ann,Bob,bot:easy"`, or from a list of such names and of players."""
    listed = players.split(",") if isinstance(players, str) else players
    return tuple(_player(seat) if isinstance(seat, str) else seat for seat in listed)


def _player(name: str) -> Player:
    level = name.removeprefix("bot:")
    return Player(name) if level == name else Player(level.title(), Level(level))


def new_game(
    rules: RuleSet | str = "house", players: Players = "Ann", seed: int = 1, real_dice: bool = False
) -> Game:
    rules = RULE_SETS[rules] if isinstance(rules, str) else rules
    return Game.start(Setup(rules, seats(players), seed, real_dice))


def greedy(position: Position) -> Choice:
    """Chase the commonest face, then take the most points."""
    hand = position.dice
    face = max(hand, key=lambda face: (hand.count(face), face))
    points = position.legal_points
    if position.rolls_left and max(points.values()) < 25 and len(set(hand)) > 1:
        return Keep((face,) * hand.count(face))
    return max(points, key=points.__getitem__)


def played(game: Game, turns: int | None = None) -> Game:
    """`game` after that many more turns, or at its end."""
    goal = None if turns is None else len(game.turns) + turns
    while not game.finished and len(game.turns) != goal:
        game = game.play(greedy(game.position)) if game.dice else game.roll()
    return game


def finished_game(
    rules: RuleSet | str = "house", players: Players = "Ann", seed: int = 1, real_dice: bool = False
) -> Game:
    return played(new_game(rules, players, seed, real_dice))


def dice(faces: str) -> Dice:
    return tuple(map(int, faces))


def scripted(game: Game, turns: str) -> Game:
    """`game` after turns of one roll each, such as `"44444:fours 12345:chance"`."""
    for turn in turns.split():
        faces, box = turn.split(":")
        game = game.apply(Roll(frozenset(), dice(faces))).enter(box)
    return game


def store_game(store: GameStore, game: Game, **record_fields) -> SavedGame:
    return store.save(Record(game, **record_fields), 0)
