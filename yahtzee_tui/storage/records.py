"""A record as JSON: the form that `export` prints, and the one that is stored and sent.

Dice and seats are numbered from 1 there, as players count them. docs/formats.md has the fields.
"""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from hashlib import blake2b
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from yahtzee_tui.engine import (
    RULE_SETS,
    BadInput,
    ComeBack,
    Dice,
    End,
    Entry,
    Game,
    IllegalMove,
    Join,
    LastRound,
    Leave,
    Level,
    Move,
    OutOfTurn,
    Player,
    Roll,
    RuleSet,
    Series,
    Setup,
    Written,
)
from yahtzee_tui.engine.dice import DICE_COUNT, POSITIONS
from yahtzee_tui.engine.players import MAX_NAME_LENGTH, checked_name, clean_name, name_key, seated
from yahtzee_tui.engine.record import NOTHING_TYPED, Draft, Record, read_moment
from yahtzee_tui.engine.rule_description import describe, rules_from_json, rules_to_json
from yahtzee_tui.engine.rules import CUSTOM_PREFIX
from yahtzee_tui.engine.series import SERIES_LENGTHS, Tally
from yahtzee_tui.storage import codec

VERSION = 3
NO_UID = "import-"
"""What the uid of a record that had none begins with. The rest follows from its content."""

_Uid = Annotated[str, Meta(pattern=r"\A[!-~]{1,100}\Z")]
_Id = Annotated[str, Meta(max_length=400)]
_Count = Annotated[int, Meta(ge=0, lt=10**9)]
_Positions = tuple[Annotated[int, Meta(ge=1, le=DICE_COUNT)], ...]
_FIVE = Meta(min_length=DICE_COUNT, max_length=DICE_COUNT)
_Faces = Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], _FIVE]
_Typed = Annotated[tuple[Annotated[int, Meta(ge=0, le=6)], ...], _FIVE]

_NUMBERED = {
    frozenset(positions): tuple(at + 1 for at in positions)
    for count in range(DICE_COUNT + 1)
    for positions in combinations(POSITIONS, count)
}


class _Form(Struct, omit_defaults=True, gc=False):
    """A field with a default is written only where it applies."""


class PlayerForm(_Form):
    name: str
    bot: Level | None
    assisted: bool | UnsetType = UNSET
    head_start: int = 0
    id: _Id = ""


class TallyForm(_Form):
    name: str
    wins: _Count
    points: _Count
    id: _Id = ""


class SeriesForm(_Form):
    uid: _Uid
    best_of: int | None
    games: _Count
    tallies: list[TallyForm]


class MoveForm(_Form):
    """The fields of every kind of move, since no tag tells the kinds apart."""

    kept: _Positions | None = None
    faces: Dice | None = None
    box: str | None = None
    points: int | None = None
    served: bool = False
    turn: int | None = None
    join: PlayerForm | None = None
    leave: int | None = None
    stand_in: Level | UnsetType | None = UNSET
    come_back: int | None = None
    last_round: int | None = None
    end: bool | None = None


class WrittenForm(_Form):
    box: str
    faces: _Faces | None = None
    points: int | None = None
    served: bool = False


class DraftForm(_Form):
    held: _Positions = ()
    held_at_entry: _Positions = ()
    typed: _Typed = NOTHING_TYPED
    undone: WrittenForm | None = None


class RecordForm(_Form, kw_only=True):
    format: str
    version: int
    uid: _Uid
    rules: str
    custom_rules: dict[str, Any] | None = None
    real_dice: bool
    seed: int | None = None
    seed_chosen: bool
    reseeded: bool = False
    daily: date | UnsetType | None = UNSET
    late: bool = False
    played: str
    amended: str | None = None
    final: bool = False
    first_seat: int = 1
    series: SeriesForm | None = None
    draft: DraftForm | None = None
    players: list[PlayerForm]
    moves: list[MoveForm]


class _Heading(Struct):
    format: Literal["yahtzee-tui"]
    version: Annotated[int, Meta(ge=1)]


def stored(record: Record) -> str:
    """All of the record, on one line. Whoever gets it can tell the coming dice by its seed."""
    return codec.encode(_form(record))


def read_stored(content: bytes | str) -> Record:
    """Of any version. Raises BadInput."""
    document = codec.decode(content, dict[str, Any])
    version = codec.convert(document, _Heading).version
    if version > VERSION:
        raise BadInput("The record is from a newer version: upgrade yahtzee-tui to read it.")
    return _record(codec.convert(document, RecordForm)) if version == VERSION else _old(document)


def exported(record: Record) -> str:
    """A move to a line. The seed would tell the coming dice, so it waits until none can come."""
    form = _form(record)
    form.draft = None
    if not record.game.finished or record.game.ended_early:
        form.seed = None
    fields = (f'  "{key}": {_laid_out(value)}' for key, value in msgspec.to_builtins(form).items())
    return "{\n" + ",\n".join(fields) + "\n}"


def read_exported(content: bytes) -> Record:
    """Of any version. Raises BadInput, and nothing else, whatever `content` is."""
    return replace(read_stored(content), draft=Draft())


def read_record_file(path: Path) -> Record:
    """Raises BadInput or OSError."""
    with path.open("rb") as file:
        return read_exported(file.read(codec.MAX_BYTES + 1))  # enough to tell that it is too large


def rules_text(rules: RuleSet) -> str:
    return json.dumps(rules_to_json(rules))


@lru_cache(maxsize=64)
def read_rules(text: str) -> RuleSet:
    """Games under the same rules share one rule set, and with it the hands that it has scored."""
    return rules_from_json(json.loads(text))


def _laid_out(value: object) -> str:
    """In ASCII, which any terminal and any pipe can carry."""
    if isinstance(value, list) and value:
        return "[\n    " + ",\n    ".join(map(json.dumps, value)) + "\n  ]"
    return json.dumps(value)


def _form(record: Record) -> RecordForm:
    game, setup = record.game, record.game.setup
    return RecordForm(
        format="yahtzee-tui",
        version=VERSION,
        uid=record.uid,
        rules=game.rules.key,
        custom_rules=None if game.rules.key in RULE_SETS else describe(game.rules),
        real_dice=setup.real_dice,
        seed=setup.seed,
        seed_chosen=record.seed_chosen,
        reseeded=record.reseeded,
        daily=record.daily,
        late=record.late,
        played=record.played.isoformat(),
        amended=record.amended.isoformat() if record.amended else None,
        final=record.final,
        first_seat=setup.first + 1,
        series=_series_form(record.series) if record.series else None,
        draft=_draft_form(record.draft),
        players=[
            _player_form(player, seat in record.assisted)
            for seat, player in enumerate(game.players)
        ],
        moves=[
            MoveForm(_NUMBERED[move.kept], move.faces) if type(move) is Roll else _move_form(move)
            for move in game.moves
        ],
    )


def _own_id(named: Player | Tally) -> str:
    return "" if named.id == name_key(named.name) else named.id


def _player_form(player: Player, assisted: bool | UnsetType = UNSET) -> PlayerForm:
    return PlayerForm(player.name, player.bot, assisted, player.head_start, _own_id(player))


def _series_form(series: Series) -> SeriesForm:
    tallies = [TallyForm(one.name, one.wins, one.points, _own_id(one)) for one in series.tallies]
    return SeriesForm(series.uid, series.best_of, series.games, tallies)


def _draft_form(draft: Draft) -> DraftForm | None:
    if draft == Draft():
        return None
    form = DraftForm(_NUMBERED[draft.held], _NUMBERED[draft.held_at_entry], draft.typed)
    if undone := draft.undone:
        form.undone = WrittenForm(undone.box, undone.dice or None, undone.points, undone.served)
    return form


def _move_form(move: Move) -> MoveForm:
    if type(move) is Entry:  # spared the slower `match`, as every key stores every move
        return MoveForm(None, None, move.box, move.points, move.served)
    match move:
        case OutOfTurn(seat):
            return MoveForm(turn=seat + 1)
        case Join(player):
            return MoveForm(join=_player_form(player))
        case Leave(seat, stand_in):
            return MoveForm(leave=seat + 1, stand_in=stand_in)
        case ComeBack(seat):
            return MoveForm(come_back=seat + 1)
        case LastRound(last):
            return MoveForm(last_round=last)
    return MoveForm(end=True)


def _record(form: RecordForm) -> Record:
    game = _game(form)
    with codec.blaming("played"):
        played = read_moment(form.played)
    with codec.blaming("amended"):
        amended = read_moment(form.amended) if form.amended else None
    return Record(
        game,
        seed_chosen=form.seed_chosen,
        reseeded=form.reseeded,
        daily=form.daily or None,
        late=form.late,
        series=_series(form.series) if form.series else None,
        assisted=frozenset(seat for seat, player in enumerate(form.players) if player.assisted),
        final=form.final,
        draft=_draft(form.draft or DraftForm(), game),
        played=played,
        amended=amended,
        uid=form.uid,
    )


def _game(form: RecordForm) -> Game:
    try:
        players = seated([*map(_player, form.players)])
    except BadInput as cause:
        raise BadInput("“{field}”: {reason}", field="players", reason=cause) from None
    joined = sum(move.join is not None for move in form.moves)
    starters = players[: max(len(players) - joined, 1)]
    if not 1 <= form.first_seat <= len(starters):
        raise codec.bad_field("first_seat")
    game = Game.start(Setup(_rules(form), starters, form.seed, form.real_dice, form.first_seat - 1))
    for number, written in enumerate(form.moves, 1):
        if (move := _move(written)) is None:
            raise BadInput("Move {number} is not a valid roll or entry.", number=number)
        try:
            game = game.apply(move)
        except IllegalMove as cause:
            raise BadInput(
                "Move {number} is illegal. {reason}", number=number, reason=cause
            ) from None
    if game.players != players:
        raise codec.bad_field("players")
    return game


def _rules(form: RecordForm) -> RuleSet:
    key = clean_name(form.rules)
    if key in RULE_SETS:
        return RULE_SETS[key]
    if not key.startswith(CUSTOM_PREFIX):
        raise BadInput(
            "There is no rule set “{name}”: choose from {choices}.",
            name=key[:MAX_NAME_LENGTH],
            choices=list(RULE_SETS),
        )
    if form.custom_rules is None:
        raise codec.bad_field("custom_rules")
    with codec.blaming("custom_rules"):
        return read_rules(json.dumps(form.custom_rules))


def _player(form: PlayerForm) -> Player:
    return Player(form.name, form.bot, form.head_start, form.id)


def _series(form: SeriesForm) -> Series:
    if form.best_of not in (None, *SERIES_LENGTHS):
        raise codec.bad_field("series.best_of")
    tallies = (
        Tally(each.id or name_key(each.name), checked_name(each.name), each.wins, each.points)
        for each in form.tallies
    )
    return Series(form.uid, form.best_of, form.games, tuple(tallies))


def _positions(numbers: _Positions) -> frozenset[int]:
    return frozenset(number - 1 for number in numbers)


def _written(form: WrittenForm) -> Written:
    return Written(form.box, form.faces or (), form.points, form.served)


def _draft(form: DraftForm, game: Game) -> Draft:
    if form.undone and form.undone.box not in game.rules.boxes:
        raise codec.bad_field("draft.undone.box")
    rolled = game.seats[game.seat].dice  # an early end hides them, but can be undone
    held = _positions(form.held if rolled else ())
    undone = _written(form.undone) if form.undone else None
    return Draft(held, _positions(form.held_at_entry), form.typed, undone)


def _move(form: MoveForm) -> Move | None:
    """None unless its fields are those of exactly one kind of move."""
    kinds = form.faces, form.box, form.turn, form.join, form.leave, form.come_back, form.last_round
    if sum(field is not None for field in (*kinds, form.end)) != 1:
        return None
    match form:
        case MoveForm(kept=tuple(kept), faces=tuple(faces)) if len(set(kept)) == len(kept):
            return Roll(_positions(kept), faces)
        case MoveForm(box=str(box)):
            return Entry(box, form.points, form.served)
        case MoveForm(turn=int(seat)):
            return OutOfTurn(seat - 1)
        case MoveForm(join=PlayerForm() as player):
            return Join(_player(player))
        case MoveForm(leave=int(seat)):
            return Leave(seat - 1, form.stand_in or None)
        case MoveForm(come_back=int(seat)):
            return ComeBack(seat - 1)
        case MoveForm(last_round=int(last)):
            return LastRound(last)
    return End() if form.end else None


class _LaterTurn(WrittenForm, kw_only=True):
    seat: int


class _OldState(DraftForm):
    """What versions 1 and 2 stored beside the exported fields."""

    uid: str | None = None
    reviewed: bool = False
    later: list[_LaterTurn] = []
    """The turns of real dice that were undone to reach an earlier one."""
    taken_back: list[tuple[int, _Faces, str]] = []
    """Version 1 had all undone turns here, by their number in the game."""


class _OldFields(Struct):
    moves: list[dict[str, Any]]
    state: _OldState = msgspec.field(default_factory=_OldState)


def _old(document: dict[str, Any]) -> Record:
    """The record in a document of version 1 or 2, exported or stored."""
    old = codec.convert(document, _OldFields)
    state, moves = old.state, old.moves
    if document["version"] == 1:  # any other field of a move meant nothing then
        moves = [{key: move.get(key) for key in ("kept", "faces", "box")} for move in moves]
    digest = blake2b(msgspec.json.encode(document, order="sorted"), digest_size=8).hexdigest()
    fields = {"uid": state.uid or NO_UID + digest, **document, "moves": moves}
    form = codec.convert(fields, RecordForm)
    form.final, form.draft = state.reviewed, state
    record = _record(form)
    game, undone = record.game, record.draft.undone
    later = [(turn.seat - 1, _written(turn)) for turn in state.later]
    for number, faces, box in sorted(state.taken_back):
        if number == len(game.turns) and state.typed != NOTHING_TYPED:
            undone = Written(box, faces)
        else:
            later.append((number % len(game.seats), Written(box, faces)))
    if not later:
        return replace(record, draft=record.draft._replace(undone=undone))
    for seat, written in [(game.seat, undone), *later] if undone else later:
        with suppress(IllegalMove):  # its box has been filled since
            game = game.write(seat, written)
    return replace(record, game=game, draft=Draft())
