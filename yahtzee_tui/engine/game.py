"""A game: its setup, its seats, its moves, and the state that they produce."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from typing import NamedTuple

from yahtzee_tui.engine.boxes import Box
from yahtzee_tui.engine.card import Card
from yahtzee_tui.engine.dice import (
    DICE_COUNT,
    POSITIONS,
    Dice,
    checked,
    face_for,
    five_alike,
    positions_of,
)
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
    Turn,
)
from yahtzee_tui.engine.players import MAX_PLAYERS, Level, Player, seated
from yahtzee_tui.engine.real_dice import Written, hand_scoring
from yahtzee_tui.engine.refusal import IllegalMove
from yahtzee_tui.engine.rules import RuleSet


@dataclass(frozen=True)
class Setup:
    """What is settled before the first roll. Without a seed, a game can only be replayed."""

    rules: RuleSet
    players: tuple[Player, ...]
    seed: int | None = None
    real_dice: bool = False
    first: int = 0
    """The seat that starts each round."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", seated(self.players))
        if self.first not in range(len(self.players)):
            raise IllegalMove("There is no such player.")


class Seat(NamedTuple):
    """A player's place in a game."""

    player: Player
    card: Card
    rounds: int
    """The turns that it gets: one for each box, unless a last round was called."""
    dropped: bool = False
    """The player has left, and nobody plays the remaining turns."""
    stand_in: Level | None = None
    """The computer player that plays while the player is gone."""
    helped: bool = False
    """A stand-in has made a move."""

    # The turn in progress belongs to the seat, so that leaving and coming back gives no new roll.
    dice: Dice = ()
    rolls: tuple[int, ...] = ()
    """Where this turn's rolls stand in the game's moves."""
    typed: bool = False
    """The dice are real ones, of which the game knows only the final faces."""

    @classmethod
    def taken(cls, player: Player, rules: RuleSet, rounds: int) -> "Seat":
        return cls(player, Card(rules, head_start=player.head_start), rounds)

    @property
    def computer(self) -> Level | None:
        """The level that plays the seat just now, unless a person does."""
        return self.stand_in or self.player.bot

    @property
    def gone(self) -> bool:
        return self.dropped or self.stand_in is not None

    @property
    def has_turns(self) -> bool:
        return len(self.card.filled) < self.rounds and not self.dropped

    @property
    def own_work(self) -> bool:
        """Whether the card is full, and its player filled all of it."""
        return not (self.card.open_boxes or self.helped)

    def rolled(self, dice: Dice, move_number: int, typed: bool) -> "Seat":
        rolls = (*self.rolls, move_number)
        return self._replace(helped=self.helped or self.gone, dice=dice, rolls=rolls, typed=typed)

    def entered(self, card: Card) -> "Seat":
        """With its turn over, and `card` as the result."""
        helped = self.helped or self.gone
        return Seat(self.player, card, self.rounds, stand_in=self.stand_in, helped=helped)

    def after(self, move: Leave | ComeBack) -> "Seat":
        if isinstance(move, Leave):
            seat = self._replace(dropped=move.stand_in is None, stand_in=move.stand_in)
        else:
            seat = self._replace(dropped=False, stand_in=None)
        if seat == self or len(self.card.filled) == self.rounds:
            raise IllegalMove("There is nothing to change for this player.")
        return seat


def _place_in_line(seats: tuple[Seat, ...], first: int, number: int) -> tuple[int, ...]:
    """Least for whoever has had the fewest turns, so that those who joined late catch up first."""
    seat = seats[number]
    return not seat.has_turns, seat.dropped, len(seat.card.filled), (number - first) % MAX_PLAYERS


@dataclass(frozen=True)
class Game:
    """Made by `start`. Each move returns a new game, or raises IllegalMove or BadInput."""

    setup: Setup
    seats: tuple[Seat, ...]
    seat: int
    """The number of the seat on turn."""
    moves: tuple[Move, ...] = ()
    turns: tuple[Turn, ...] = ()

    @classmethod
    def start(cls, setup: Setup, moves: Iterable[Move] = ()) -> "Game":
        seats = tuple(
            Seat.taken(each, setup.rules, len(setup.rules.boxes)) for each in setup.players
        )
        return reduce(Game.apply, moves, Game(setup, seats, setup.first))

    @property
    def rules(self) -> RuleSet:
        return self.setup.rules

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """Those who joined later too."""
        return tuple(seat.player for seat in self.seats)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(seat.card for seat in self.seats)

    @property
    def player(self) -> Player:
        return self.seats[self.seat].player

    @property
    def card(self) -> Card:
        return self.seats[self.seat].card

    @property
    def dice(self) -> Dice:
        return () if self.finished else self.seats[self.seat].dice

    @property
    def computer(self) -> Level | None:
        """The level of the computer player on turn, if one is."""
        return None if self.finished else self.seats[self.seat].computer

    @property
    def typing(self) -> bool:
        """Whether this turn is played with real dice."""
        if self.finished:
            return False
        seat = self.seats[self.seat]
        return seat.typed if seat.dice else self.setup.real_dice and not seat.computer

    @property
    def round(self) -> int:
        """That of the seat on turn, which may be making up missed turns."""
        return min(len(self.card.filled) + 1, self.rounds)

    @property
    def rounds(self) -> int:
        return self.seats[0].rounds

    @property
    def shortened(self) -> bool:
        """Whether a last round was called, so that no card will be full."""
        return self.rounds < len(self.rules.boxes)

    @property
    def furthest_round(self) -> int:
        """The latest round that anyone has played or is to play now."""
        return max(self.round, *(len(card.filled) for card in self.cards))

    @property
    def ended_early(self) -> bool:
        return bool(self.moves) and isinstance(self.moves[-1], End)

    @cached_property
    def finished(self) -> bool:
        """Whether no move is left, be it because the game was ended early."""
        return self.ended_early or not self.seats[self.seat].has_turns

    @property
    def rolls_made(self) -> int:
        return 0 if self.finished else len(self.seats[self.seat].rolls)

    @property
    def rolls_left(self) -> int:
        if self.finished:
            return 0
        return (1 if self.typing else self.rules.rolls) - self.rolls_made

    @cached_property
    def contenders(self) -> tuple[int, ...]:
        """The seats that can win, or could until the last entry."""
        if self.ended_early:
            return ()
        return tuple(number for number, seat in enumerate(self.seats) if not seat.dropped)

    @property
    def position(self) -> Position:
        self.require_dice()
        rivals = tuple(self.seats[other].card for other in self.contenders if other != self.seat)
        return Position(self.card, self.dice, self.rolls_left, rivals)

    @property
    def places(self) -> tuple[int | None, ...]:
        """Each seat's place, from 1; None for one that is no contender. Equal totals share one."""
        totals = {seat: self.seats[seat].card.total for seat in self.contenders}
        return tuple(
            1 + sum(other > totals[seat] for other in totals.values()) if seat in totals else None
            for seat in range(len(self.seats))
        )

    @property
    def winners(self) -> tuple[Player, ...]:
        ranked = zip(self.players, self.places, strict=True)
        return tuple(player for player, place in ranked if self.finished and place == 1)

    def place_in_line(self, seat: int) -> tuple[int, ...]:
        """It sorts seats in the order in which their next turns come."""
        return _place_in_line(self.seats, self.setup.first, seat)

    def require_unfinished(self) -> None:
        if self.finished:
            raise IllegalMove("The game is over.")

    def require_dice(self) -> None:
        self.require_unfinished()
        if not self.dice:
            raise IllegalMove("Roll the dice first.")

    def require_roll_left(self) -> None:
        self.require_unfinished()
        if not self.rolls_left:
            raise IllegalMove("No rolls are left: pick a box.")

    def require_seat(self, seat: int) -> Seat:
        if seat not in range(len(self.seats)):
            raise IllegalMove("There is no such player.")
        return self.seats[seat]

    def with_seed(self, seed: int | None) -> "Game":
        return replace(self, setup=replace(self.setup, seed=seed))

    def roll(self, kept: Iterable[int] = ()) -> "Game":
        """Roll the dice that are not at the positions `kept`."""
        seed, kept = self.setup.seed, frozenset(kept)
        if seed is None:
            raise ValueError("a game without a seed cannot roll")
        self._check_roll(kept)
        this_roll = (seed, self.round, self.seat, self.rolls_made + 1)
        faces = (self.dice[at] if at in kept else face_for(*this_roll, at) for at in POSITIONS)
        return self._rolled(Roll(kept, tuple(faces)))

    def enter(self, box: Box, points: int | None = None, served: bool = False) -> "Game":
        """End the turn. With real dice, `points` may stand in for the faces."""
        if points is None:
            self.require_dice()
        elif self.dice or not self.typing:
            self.require_unfinished()
            raise IllegalMove("Only real dice can be entered by their points.")
        seat = self.seats[self.seat]
        entry = Entry(box, points, served and self.typing)
        dice, served = seat.dice, served if self.typing else self.rolls_made == 1
        if points is not None:
            dice = hand_scoring(seat.card, box, points)
            if seat.card.roll_matters(box, dice):
                served = seat.card.points_in(box, dice) != points
        card = seat.card.enter(box, dice, served)
        turn = Turn(
            seat=self.seat,
            round=self.round,
            dice=seat.dice,
            box=box,
            points=card.filled[box],
            yahtzee_bonus=card.yahtzee_bonus - seat.card.yahtzee_bonus,
            upper_bonus=card.upper_bonus - seat.card.upper_bonus,
            five_alike=five_alike(dice),
            real_dice=self.typing,
            served=served,
            by_computer=seat.computer is not None,
            moves=(*seat.rolls, len(self.moves)),
        )
        return self._after(entry, self.seat, seat.entered(card), (*self.turns, turn))

    def turn_to(self, seat: int) -> "Game":
        """With that seat on turn, which only real dice allow out of order."""
        return self if seat == self.seat else self.apply(OutOfTurn(seat))

    def write(self, seat: int, written: Written) -> "Game":
        """Write a turn of real dice on any person's card."""
        self.require_seat(seat).card.require_open(written.box)
        game = self.turn_to(seat)
        game.require_unfinished()
        if not game.typing:
            raise IllegalMove("Only real dice can be entered by their points.")
        return reduce(Game.apply, written.moves, game)

    def play(self, choice: Choice) -> "Game":
        if isinstance(choice, Keep):
            self.require_dice()
            return self.roll(positions_of(self.dice, choice.faces))
        return self.enter(choice)

    def apply(self, move: Move) -> "Game":
        """Make a move whose outcome is known: a recorded one, or a roll of real dice."""
        self.require_unfinished()
        match move:
            case Roll(kept, faces):
                self._check_roll(kept)
                faces = checked(faces)
                if any(faces[at] != self.dice[at] for at in kept):
                    raise IllegalMove("The kept dice are not the dice on the table.")
                return self._rolled(Roll(frozenset(kept), faces))
            case Entry(box, points, served):
                return self.enter(box, points, served)
            case OutOfTurn(number):
                if not self.setup.real_dice:
                    raise IllegalMove("It is not your turn.")
                if not self.require_seat(number).has_turns:
                    raise IllegalMove("This player has no turn left.")
                return replace(self, seat=number, moves=(*self.moves, move))
            case LastRound(last):
                if not self.furthest_round <= last < self.rounds:
                    raise IllegalMove("This is the last round already.")
                seats = tuple(seat._replace(rounds=last) for seat in self.seats)
                return replace(self, seats=seats, moves=(*self.moves, move))
            case Join(player):
                player = seated((*self.players, player))[-1]
                seat = Seat.taken(player, self.rules, self.rounds)
                return self._after(Join(player), len(self.seats), seat, self.turns)
            case Leave(number) | ComeBack(number):
                seat = self.require_seat(number).after(move)
                if seat.dropped and self.contenders == (number,):
                    raise IllegalMove("Nobody would be left to play: end the game instead.")
                return self._after(move, number, seat, self.turns)
            case End():
                return replace(self, moves=(*self.moves, move))

    def _check_roll(self, kept: frozenset[int]) -> None:
        self.require_roll_left()
        if kept:
            self.require_dice()
        if any(at not in POSITIONS for at in kept):
            raise IllegalMove("The kept dice are not the dice on the table.")
        if len(kept) == DICE_COUNT:
            raise IllegalMove("All five dice are held: release one to roll, or pick a box.")

    def _rolled(self, roll: Roll) -> "Game":
        rolled = self.seats[self.seat].rolled(roll.faces, len(self.moves), self.typing)
        return self._after(roll, self.seat, rolled, self.turns)

    def _after(self, move: Move, number: int, seat: Seat, turns: tuple[Turn, ...]) -> "Game":
        """The game once `move` has made `seat` of the seat with this number."""
        seats = (*self.seats[:number], seat, *self.seats[number + 1 :])
        mid_turn = seats[self.seat].dice and seats[self.seat].has_turns
        in_line = partial(_place_in_line, seats, self.setup.first)
        on_turn = self.seat if mid_turn else min(range(len(seats)), key=in_line)
        return Game(self.setup, seats, on_turn, (*self.moves, move), turns)
