"""A record as JSON values, of version 1 or 2. docs/formats.md describes the fields."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any, TypeVar

from yahtzee_tui.engine import (
    RULE_SETS,
    BadInput,
    Entry,
    Game,
    Level,
    Player,
    Roll,
    RuleSet,
    Series,
    Setup,
)
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, checked_name, clean_name, name_key, seated
from yahtzee_tui.engine.record import Record, new_uid, read_moment
from yahtzee_tui.engine.rule_description import build_rules, describe
from yahtzee_tui.engine.rule_errors import BadRules
from yahtzee_tui.engine.rules import CUSTOM_PREFIX
from yahtzee_tui.engine.series import SERIES_LENGTHS, Tally
from yahtzee_tui.storage import errors
from yahtzee_tui.storage.formats.move_json import (
    move_to_json,
    player_from_json,
    player_to_json,
    with_moves,
)
from yahtzee_tui.storage.formats.strict_json import (
    Document,
    as_bool,
    as_int,
    as_list,
    as_str,
    maybe,
    number_in,
    reading,
)

FORMAT = "yahtzee-tui"
VERSION = 2

_FIRST_VERSION_RULES = {"house", "official", "free-joker", "yatzy", "yacht"}
_LATER_FIELDS = {"uid", "first_seat", "reseeded", "late", "series"}
_UID = re.compile(r"[!-~]{1,100}")
_COUNTS = range(10**9)

T = TypeVar("T")


def record_to_json(record: Record, *, with_seed: bool = False) -> Document:
    """All but the draft and `reviewed`, as the lowest version whose readers can replay it."""
    moves = [*map(move_to_json, record.game.moves)]
    return {**head_to_json(record, with_seed=with_seed), "moves": moves}


def head_to_json(record: Record, *, with_seed: bool = False) -> Document:
    """What stands before the moves."""
    game, setup = record.game, record.game.setup
    document: Document = {
        "format": FORMAT,
        "version": 1 if _fits_first_version(game) else VERSION,
        "uid": record.uid,
        "rules": game.rules.key,
        "real_dice": setup.real_dice,
        "seed": setup.seed,
        "seed_chosen": record.seed_chosen,
        "daily": record.daily and record.daily.isoformat(),
        "played": record.played.isoformat(),
    }
    if not with_seed:
        del document["seed"]
    where_they_apply = {
        "custom_rules": game.rules.name and describe(game.rules),
        "first_seat": setup.first + 1 if setup.first else None,
        "reseeded": record.reseeded,
        "late": record.late,
        "series": record.series and series_to_json(record.series),
    }
    document |= {key: value for key, value in where_they_apply.items() if value}
    document["players"] = [
        {**player_to_json(player), "assisted": seat in record.assisted}
        for seat, player in enumerate(game.players)
    ]
    return document


def record_from_json(document: object, *, default_uid: str | None = None) -> Record:
    """Raises BadRecord, and nothing else, whatever `document` is."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise errors.BadField("format")

    def field(name: str, read: Callable[[Any], T], default: object = None) -> T:
        with reading(name):
            return read(document.get(name, default))

    version = field("version", as_int)
    if version not in (1, VERSION):
        raise errors.NewerRecord if version > VERSION else errors.BadField("version")
    players, assisted = field("players", _players)
    rules = field("rules", lambda key: _rules(key, document.get("custom_rules")))
    moves = field("moves", as_list)
    if version == 1:
        moves = [_without_later_fields(move) for move in moves]
    joined = sum(isinstance(move, dict) and "join" in move for move in moves)
    starters = players[: max(len(players) - joined, 1)]
    setup = Setup(
        rules,
        starters,
        field("seed", lambda seed: maybe(as_int, seed)),
        field("real_dice", as_bool),
        field("first_seat", lambda seat: number_in(range(1, len(starters) + 1), seat) - 1, 1),
    )
    game = with_moves(Game.start(setup), moves)
    if game.players != players:
        raise errors.BadField("players")
    return Record(
        game,
        seed_chosen=field("seed_chosen", as_bool),
        reseeded=field("reseeded", as_bool, False),
        daily=field("daily", lambda day: maybe(date.fromisoformat, day)),
        late=field("late", as_bool, False),
        series=field("series", series_from_json),
        assisted=assisted,
        played=field("played", read_moment),
        uid=field("uid", _uid, default_uid or new_uid()),
    )


def without_foreign_fields(document: Document) -> Document:
    """A record of the first release may hold anyone's own fields, under names that came later.

    Each record that has been written since has a uid.
    """
    uid = document.get("uid")
    if document.get("version") != 1 or (isinstance(uid, str) and _UID.fullmatch(uid)):
        return document
    return {key: value for key, value in document.items() if key not in _LATER_FIELDS}


def _fits_first_version(game: Game) -> bool:
    return (
        game.rules.key in _FIRST_VERSION_RULES
        and game.setup.first == 0
        and all(player.bot is not Level.CHAMPION for player in game.setup.players)
        and set(map(type, game.moves)) <= {Roll, Entry}
        and all(turn.dice for turn in game.turns)  # none was entered by its points alone
    )


def _without_later_fields(move: object) -> object:
    """In version 1 any other field of a move means nothing, even if version 2 uses its name."""
    if not isinstance(move, dict):
        return move
    return {key: move[key] for key in ("kept", "faces", "box") if key in move}


def _players(seats: Any) -> tuple[tuple[Player, ...], frozenset[int]]:
    """The players, and the seats that have seen a tip."""
    players = [player_from_json(seat) for seat in as_list(seats)]
    assisted = frozenset(number for number, seat in enumerate(seats) if as_bool(seat["assisted"]))
    try:
        return seated(players), assisted
    except BadInput as cause:
        raise errors.BadSeats(cause) from None


def _rules(key: Any, description: object) -> RuleSet:
    if as_str(key) in RULE_SETS:
        return RULE_SETS[key]
    if not key.startswith(CUSTOM_PREFIX):
        raise errors.UnknownRules(clean_name(key)[:MAX_NAME_LENGTH])
    if not isinstance(description, dict):
        raise errors.BadField("custom_rules")
    try:
        return build_rules(description)
    except BadRules as cause:
        raise errors.BadCustomRules(cause) from None


def series_to_json(series: Series) -> Document:
    tallies = [tally._asdict() for tally in series.tallies]
    return {"uid": series.uid, "best_of": series.best_of, "games": series.games, "tallies": tallies}


def series_from_json(series: Any) -> Series | None:
    if series is None:
        return None
    best_of = best_of_from_json(series["best_of"])
    tallies = tuple(map(_tally, as_list(series["tallies"])))
    return Series(_uid(series["uid"]), best_of, number_in(_COUNTS, series["games"]), tallies)


def best_of_from_json(count: object) -> int | None:
    return None if count is None else number_in(SERIES_LENGTHS, count)


def _tally(tally: Any) -> Tally:
    name = checked_name(as_str(tally["name"]))
    figures = number_in(_COUNTS, tally["wins"]), number_in(_COUNTS, tally["points"])
    return Tally(as_str(tally.get("id", name_key(name))), name, *figures)


def _uid(value: Any) -> str:
    if not _UID.fullmatch(value):
        raise ValueError(value)
    return as_str(value)
