"""A game: its setup, its moves, and the state that they produce."""

from collections.abc import Iterable
from dataclasses import dataclass

from yahtzee_tui.engine.boxes import Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import (
    DICE_COUNT,
    POSITIONS,
    ROLLS_PER_TURN,
    Dice,
    checked,
    face_for,
    five_alike,
    positions_of,
)
from yahtzee_tui.engine.errors import (
    AllHeld,
    BadHold,
    GameOver,
    NoRollsLeft,
    NothingToUndo,
    NotRolled,
    RolledSince,
)
from yahtzee_tui.engine.moves import Choice, Entry, Keep, Move, Position, Roll, Turn
from yahtzee_tui.engine.players import Player, seated
from yahtzee_tui.engine.rules import RuleSet


@dataclass(frozen=True)
class Setup:
    """What is settled before the first roll. Without a seed, a game can only be replayed."""

    rules: RuleSet
    players: tuple[Player, ...]
    seed: int | None = None
    real_dice: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", seated(self.players))

    def types_dice(self, seat: int) -> bool:
        """Whether this seat rolls real dice, of which the game learns only the final faces."""
        return self.real_dice and self.players[seat].bot is None


@dataclass(frozen=True)
class Game:
    """Made by `start`. Each move returns a new game, or raises IllegalMove."""

    setup: Setup
    cards: tuple[Card, ...]
    moves: tuple[Move, ...] = ()
    turns: tuple[Turn, ...] = ()
    dice: Dice = ()
    rolls_made: int = 0

    @classmethod
    def start(cls, setup: Setup, moves: Iterable[Move] = ()) -> "Game":
        game = cls(setup, (Card(setup.rules),) * len(setup.players))
        for move in moves:
            game = game.apply(move)
        return game

    @property
    def rules(self) -> RuleSet:
        return self.setup.rules

    @property
    def players(self) -> tuple[Player, ...]:
        return self.setup.players

    @property
    def seat(self) -> int:
        return len(self.turns) % len(self.cards)

    @property
    def player(self) -> Player:
        return self.players[self.seat]

    @property
    def card(self) -> Card:
        return self.cards[self.seat]

    @property
    def rounds(self) -> int:
        return len(self.rules.boxes)

    @property
    def round(self) -> int:
        return min(len(self.turns) // len(self.cards) + 1, self.rounds)

    @property
    def finished(self) -> bool:
        return len(self.turns) == self.rounds * len(self.cards)

    @property
    def rolls_left(self) -> int:
        if self.finished:
            return 0
        return (1 if self.setup.types_dice(self.seat) else ROLLS_PER_TURN) - self.rolls_made

    @property
    def position(self) -> Position:
        self.require_dice()
        return Position(self.card, self.dice, self.rolls_left)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Equal totals share one."""
        totals = [card.total for card in self.cards]
        return tuple(1 + sum(other > total for other in totals) for total in totals)

    @property
    def winners(self) -> tuple[Player, ...]:
        ranked = zip(self.players, self.places, strict=True)
        return tuple(player for player, place in ranked if self.finished and place == 1)

    def require_dice(self) -> None:
        if not self.dice:
            raise GameOver if self.finished else NotRolled

    def require_roll_left(self) -> None:
        if not self.rolls_left:
            raise GameOver if self.finished else NoRollsLeft

    def roll(self, kept: Iterable[int] = ()) -> "Game":
        """Roll the dice that are not at the positions `kept`."""
        seed, kept = self.setup.seed, frozenset(kept)
        if seed is None:
            raise ValueError("a game without a seed cannot roll")
        self._check_roll(kept)
        this_roll = (seed, self.round, self.seat, self.rolls_made + 1)
        faces = (self.dice[at] if at in kept else face_for(*this_roll, at) for at in POSITIONS)
        return self._rolled(Roll(kept, tuple(faces)))

    def enter(self, box: Box) -> "Game":
        self.require_dice()
        seat, before = self.seat, self.card
        after = before.enter(box, self.dice)
        turn = Turn(
            seat,
            self.round,
            self.dice,
            Box(box),
            after.filled[box],
            after.yahtzee_bonus - before.yahtzee_bonus,
            after.upper_bonus - before.upper_bonus,
        )
        cards = (*self.cards[:seat], after, *self.cards[seat + 1 :])
        return Game(self.setup, cards, (*self.moves, Entry(turn.box)), (*self.turns, turn))

    def play(self, choice: Choice) -> "Game":
        if isinstance(choice, Keep):
            self.require_dice()
            return self.roll(positions_of(self.dice, choice.faces))
        return self.enter(choice)

    def apply(self, move: Move) -> "Game":
        """Make a move whose outcome is known: a recorded one, or a roll of real dice."""
        if isinstance(move, Entry):
            return self.enter(move.box)
        self._check_roll(move.kept)
        faces = checked(move.faces)
        if any(faces[at] != self.dice[at] for at in move.kept):
            raise BadHold(move)
        return self._rolled(Roll(frozenset(move.kept), faces))

    def undo(self) -> "Game":
        """Take back a person's last entry, and the computer players' moves since."""
        by_people = [turn for turn in self.turns if self.players[turn.seat].bot is None]
        if not by_people:
            raise NothingToUndo
        if self.dice and self.player.bot is None and not self.setup.real_dice:
            raise RolledSince
        entries = [index for index, move in enumerate(self.moves) if isinstance(move, Entry)]
        return self.rewound(entries[self.turns.index(by_people[-1])])

    def rewound(self, count: int) -> "Game":
        """The game as it stood after `count` moves. A replay would be too slow for a key press."""
        moves = self.moves[:count]
        entered = sum(isinstance(move, Entry) for move in moves)
        cards = list(self.cards)
        for turn in self.turns[entered:]:
            card = cards[turn.seat]
            cards[turn.seat] = Card(
                self.rules,
                {box: points for box, points in card.filled.items() if box != turn.box},
                card.yahtzees - five_alike(turn.dice),
                card.yahtzee_bonus - turn.yahtzee_bonus,
            )
        dice: Dice = ()
        rolls = 0
        for move in moves[-ROLLS_PER_TURN:]:
            dice, rolls = (move.faces, rolls + 1) if isinstance(move, Roll) else ((), 0)
        return Game(self.setup, tuple(cards), moves, self.turns[:entered], dice, rolls)

    def _check_roll(self, kept: frozenset[int]) -> None:
        self.require_roll_left()
        if kept:
            self.require_dice()
        if any(at not in POSITIONS for at in kept):
            raise BadHold(kept)
        if len(kept) == DICE_COUNT:
            raise AllHeld

    def _rolled(self, roll: Roll) -> "Game":
        moves = (*self.moves, roll)
        return Game(self.setup, self.cards, moves, self.turns, roll.faces, self.rolls_made + 1)
