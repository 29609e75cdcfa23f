"""The `state` that a terminal is sent. It draws and words the game itself, from the record."""

from dataclasses import dataclass, replace

from yahtzee_tui.engine import Player, RuleSet
from yahtzee_tui.engine.players import checked_name, seated
from yahtzee_tui.engine.rule_description import rules_from_json, rules_to_json
from yahtzee_tui.net import protocol
from yahtzee_tui.net.protocol import BadMessage, Message, maybe, whole
from yahtzee_tui.net.room import Room
from yahtzee_tui.net.roster import Member
from yahtzee_tui.play.roles import Role
from yahtzee_tui.storage.draft_json import draft_from_json, draft_to_json
from yahtzee_tui.storage.move_json import player_from_json, player_to_json
from yahtzee_tui.storage.record import Record
from yahtzee_tui.storage.record_json import record_from_json, record_to_json
from yahtzee_tui.storage.strict_json import exactly

PARTS = (
    *("step", "name", "seats", "host", "rules", "best_of"),
    *("players", "away", "watchers", "unsaved", "record", "draft", "reviewed"),
)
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
    unsaved: bool
    """The server cannot store the table just now."""
    record: Record | None
    """None in the lobby."""


def snapshot_parts(room: Room, member: Member) -> Message:
    """The seed would tell the coming dice, so it waits for the end."""
    seating, role, record = room.seating, room.role(member), room.record
    return {
        "step": room.step,
        "name": member.name,
        "seats": sorted(role.seats),
        "host": role.host,
        "rules": rules_to_json(seating.roster.rules),
        "best_of": seating.roster.best_of,
        "players": [*map(player_to_json, seating.players)],
        "away": [*filter(room.is_away, range(len(seating.players)))],
        "watchers": [each.name for each in seating.watchers if room.is_present(each)],
        "unsaved": room.save_error is not None,
        "record": record and record_to_json(record, with_seed=record.game.finished),
        "draft": record and draft_to_json(record.draft),
        "reviewed": record is not None and record.reviewed,
    }


def read_snapshot(parts: Message) -> Snapshot:
    """Raises BadMessage, and nothing else, whatever the server has sent."""
    with protocol.reading():
        record = maybe(read_record, parts["record"])
        if record:
            draft = draft_from_json(parts["draft"], record.game)
            record = replace(record, draft=draft, reviewed=exactly(bool, parts["reviewed"]))
        players = seated([*map(player_from_json, exactly(list, parts["players"]))])
        if record and record.game.players != players:
            raise BadMessage
        watchers = exactly(list, parts["watchers"])[:_MOST_WATCHERS]
        return Snapshot(
            whole(parts["step"]),
            checked_name(exactly(str, parts["name"])),
            Role(_seats(parts["seats"], players), exactly(bool, parts["host"])),
            rules_from_json(parts["rules"]),
            maybe(protocol.series_length, parts["best_of"]),
            players,
            _seats(parts["away"], players),
            tuple(checked_name(exactly(str, name)) for name in watchers),
            exactly(bool, parts["unsaved"]),
            record,
        )


def read_record(document: object) -> Record:
    """Every move is replayed, as for a file. No shared game is a daily one, or has real dice."""
    record = record_from_json(document)
    game = record.game
    if record.daily or game.setup.real_dice or (game.finished and game.setup.seed is None):
        raise BadMessage
    return record


def _seats(numbers: object, players: tuple[Player, ...]) -> frozenset[int]:
    seats = frozenset(map(whole, exactly(list, numbers)))
    if not seats <= set(range(len(players))):
        raise BadMessage
    return seats
