"""The `state` that a terminal is sent. It draws and words the game itself, from the record."""

from dataclasses import dataclass

from yahtzee_tui.engine import Player, RuleSet
from yahtzee_tui.engine.players import checked_name, seated
from yahtzee_tui.engine.record import Record
from yahtzee_tui.engine.rule_description import rules_from_json, rules_to_json
from yahtzee_tui.net import protocol
from yahtzee_tui.net.protocol import BadMessage, Message
from yahtzee_tui.net.room import Room
from yahtzee_tui.net.roster import Member
from yahtzee_tui.net.transcript import read_transcript
from yahtzee_tui.play.roles import Role
from yahtzee_tui.storage.formats.move_json import player_from_json, player_to_json
from yahtzee_tui.storage.formats.record_json import best_of_from_json
from yahtzee_tui.storage.formats.strict_json import MAX_BYTES, as_bool, as_int, as_list, as_str

_MOST_PARTS = 50
_MOST_WATCHERS = 100


@dataclass(frozen=True)
class Snapshot:
    step: int
    name: str
    role: Role
    rules: RuleSet
    best_of: int | None
    players: tuple[Player, ...]
    away: frozenset[int]
    watchers: tuple[str, ...]
    newcomers: tuple[str, ...]
    """The watchers whom the viewer could give a seat."""
    unsaved: bool
    """The server cannot store the table just now."""
    record: Record | None
    """None in the lobby."""


def snapshot_parts(room: Room, member: Member, dice_only: bool) -> Message:
    game = {"step": room.step, **(room.transcript or {"head": None, "moves": ""})}
    if dice_only:
        return game
    seating, role = room.seating, room.role(member)
    return {
        **game,
        "name": member.name,
        "seats": sorted(role.seats),
        "host": role.host,
        "rules": rules_to_json(seating.roster.rules),
        "best_of": seating.roster.best_of,
        "players": [*map(player_to_json, seating.players)],
        "away": [*filter(room.is_away, range(len(seating.players)))],
        "watchers": [each.name for each in seating.watchers if room.is_present(each)],
        "newcomers": room.newcomers(member),
        "unsaved": room.save_error is not None,
    }


def shortened(news: Message, shown: Message) -> Message:
    """With only the further moves, where the client has the earlier ones."""
    earlier = shown.get("moves")
    if earlier and news.get("moves", "").startswith(earlier):
        news["more_moves"] = news.pop("moves").removeprefix(earlier)
    return news


def updated(parts: Message, news: Message) -> Message:
    """What a client knows after a `state`. Raises BadMessage."""
    with protocol.reading():
        parts = parts | news
        parts["moves"] += parts.pop("more_moves", "")
        if len(parts) > _MOST_PARTS or len(parts["moves"]) > MAX_BYTES:
            raise BadMessage
        return parts


def read_snapshot(parts: Message) -> Snapshot:
    """Raises BadMessage, and nothing else, whatever the server has sent."""
    with protocol.reading():
        record = None if parts["head"] is None else read_transcript(parts)
        players = seated([*map(player_from_json, as_list(parts["players"]))])
        if record and record.game.players != players:
            raise BadMessage
        return Snapshot(
            as_int(parts["step"]),
            checked_name(as_str(parts["name"])),
            Role(_seats(parts["seats"], players), as_bool(parts["host"])),
            rules_from_json(parts["rules"]),
            best_of_from_json(parts["best_of"]),
            players,
            _seats(parts["away"], players),
            _names(parts["watchers"]),
            _names(parts["newcomers"]),
            as_bool(parts["unsaved"]),
            record,
        )


def _names(names: object) -> tuple[str, ...]:
    return tuple(checked_name(as_str(name)) for name in as_list(names)[:_MOST_WATCHERS])


def _seats(numbers: object, players: tuple[Player, ...]) -> frozenset[int]:
    seats = frozenset(map(as_int, as_list(numbers)))
    if not seats <= set(range(len(players))):
        raise BadMessage
    return seats
