"""What the coach has worked out about stored games, kept so that it is not worked out twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from statistics import fmean

from yahtzee_tui.engine import Box, Card, Choice, Position, RuleSet
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import Record, moment_text
from yahtzee_tui.storage.codec import decode, encode
from yahtzee_tui.storage.positions import (
    Boxes,
    checked_boxes,
    choice_key,
    position_text,
    read_choice,
    read_position,
)
from yahtzee_tui.storage.summaries import DAMAGED_VALUE, readable

_OWN_RESULTS = "player = ? AND seats.rules = ? AND seats.ended IS NOT NULL AND NOT helped"


@dataclass(frozen=True)
class Slip:
    """An error that a player made in a game, and what it cost in points."""

    position: Position
    made: Choice
    best: Choice
    cost: float


@dataclass(frozen=True)
class Analysis:
    """Of one seat in one game."""

    strength: float
    slips: tuple[Slip, ...]


@dataclass(frozen=True)
class PlayedSeat:
    """A seat whose rolls are on record. It has no analysis until the coach has been through it."""

    game_id: int
    seat: int
    rated: bool
    """Its strength is the player's own: no tip was seen."""
    analysis: Analysis | None


@dataclass(frozen=True)
class Averages:
    """Over some full cards. The rates are shares of games."""

    games: int
    boxes: dict[Box, float]
    bonus_rate: float
    yahtzee_rate: float

    @classmethod
    def of(cls, cards: Sequence[Card]) -> "Averages":
        return cls(
            len(cards),
            {box: fmean(card.filled[box] for card in cards) for box in cards[0].rules.boxes},
            fmean(card.upper_bonus > 0 for card in cards),
            fmean(card.yahtzees > 0 for card in cards),
        )


def recent_cards(db: Connection, name: str, rules: RuleSet, limit: int) -> list[Card]:
    """Those of real dice too. They lack their Yahtzee bonus."""

    def card(text: str, yahtzees: int) -> Card:
        return Card(rules, checked_boxes(rules, decode(text, Boxes)), int(yahtzees))

    query = f"""SELECT card, yahtzees FROM seat_summaries AS seats WHERE {_OWN_RESULTS}
                ORDER BY ended DESC LIMIT ?"""
    cards = readable(db.execute(query, (name_key(name), rules.fingerprint, limit)), card)
    return [each for each in cards if not each.open_boxes]


def recent_seats(db: Connection, name: str, rules: RuleSet, limit: int) -> list[PlayedSeat]:
    """Oldest first. An analysis goes by when its game ended, so a replayed last turn voids it."""
    query = f"""SELECT seats.game, seats.seat, rated, strength, errors FROM seat_summaries AS seats
                CROSS JOIN game_summaries USING (game)
                LEFT JOIN analyses USING (game, seat, ended)
                WHERE {_OWN_RESULTS} AND NOT real_dice ORDER BY seats.ended DESC LIMIT ?"""
    rows = db.execute(query, (name_key(name), rules.fingerprint, limit)).fetchall()
    return [
        PlayedSeat(game_id, seat, bool(rated), _read_analysis(rules, strength, errors))
        for game_id, seat, rated, strength, errors in reversed(rows)
    ]


def write_analyses(db: Connection, record: Record, by_seat: dict[int, Analysis]) -> None:
    """Does nothing if the game is not stored, or no longer as in `record`."""
    query = """REPLACE INTO analyses (game, seat, ended, strength, errors)
               SELECT game, seat, ended, ?, ? FROM seat_summaries JOIN games ON id = game
               WHERE uid = ? AND seat = ? AND ended = ?"""
    for seat, analysis in by_seat.items():
        errors = encode(
            [
                (position_text(slip.position), *map(choice_key, (slip.made, slip.best)), slip.cost)
                for slip in analysis.slips
            ]
        )
        db.execute(query, (analysis.strength, errors, record.uid, seat, moment_text(record.played)))


def read_best_play(db: Connection, rules: RuleSet) -> Averages | None:
    rows = db.execute("SELECT figures FROM best_play WHERE rules = ?", (rules.fingerprint,))
    stored = readable(rows, lambda text: decode(text, Averages))
    return next((each for each in stored if {*each.boxes} == {*rules.boxes}), None)


def write_best_play(db: Connection, rules: RuleSet, averages: Averages) -> None:
    db.execute("REPLACE INTO best_play VALUES (?, ?)", (rules.fingerprint, encode(averages)))


def _read_analysis(rules: RuleSet, strength: float, errors: str) -> Analysis | None:
    """None for a missing row, and for a damaged one, so that the game is analysed again."""
    slips = []
    try:
        for stored, made, best, cost in decode(errors, list[tuple[str, str, str, float]]):
            position = read_position(rules, stored)
            moves = read_choice(position, made), read_choice(position, best)
            slips.append(Slip(position, *moves, cost))
        return Analysis(float(strength), tuple(slips))
    except DAMAGED_VALUE:
        return None
