"""Taking in a game that may be here already: which copy stands, or whether both do."""

from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from hashlib import blake2b
from itertools import accumulate
from sqlite3 import Connection

from yahtzee_tui.engine import BadInput, IllegalMove, Join, Written, amendments
from yahtzee_tui.engine.dice import fresh_seed
from yahtzee_tui.engine.players import name_key
from yahtzee_tui.engine.record import EARLIEST, Record
from yahtzee_tui.storage.games import save_game
from yahtzee_tui.storage.records import NO_UID, read_stored, stored
from yahtzee_tui.storage.summaries import OPENING_MOVES, opening, record_text

_BRANCH = "+"
_LONGEST_ROOT = 80  # leaves a branch's uid within a record's limit
_LAST_CHARACTER = "\U0010ffff"


class Outcome(Enum):
    ADDED = auto()
    BRANCHED = auto()
    """Added beside a copy of the same game that went another way."""
    UPDATED = auto()
    CORRECTED = auto()
    CORRECTED_HERE = auto()
    ALREADY_HERE = auto()


def merge_all(db: Connection, records: list[Record]) -> list[tuple[Outcome, bool]]:
    """What came of each record, and whether it goes on with fresh dice."""
    results = []
    for theirs in records:
        outcome, record = _merged(theirs, _copies_here(db, theirs))
        reseeded = False
        if record:
            game = record.game
            if game.setup.seed is None and game.finished and not game.ended_early:
                record = replace(record, final=True)  # no undo, since no more dice can come
            elif game.setup.seed is None:
                record = replace(record, game=game.with_seed(fresh_seed()), reseeded=True)
                reseeded = not (game.finished or game.setup.real_dice)
            save_game(db, record)
        results.append((outcome, reseeded))
    return results


def _merged(theirs: Record, copies_here: list[Record]) -> tuple[Outcome, Record | None]:
    """What to store, if anything. The longer or later copy stands, unless that loses turns."""
    for ours in copies_here:
        if _continues(ours, theirs) and not _restores_seed(ours, theirs):
            return Outcome.ALREADY_HERE, None
    for ours in copies_here:
        if _continues(theirs, ours):
            return Outcome.UPDATED, _brought_forward(ours, theirs)
    for ours in copies_here:
        if _corrects(ours, theirs):
            return Outcome.CORRECTED_HERE, None
        if _corrects(theirs, ours):
            return Outcome.CORRECTED, _brought_forward(ours, theirs)
    if not copies_here:
        return Outcome.ADDED, theirs
    digest = blake2b(stored(theirs).encode(), digest_size=8).hexdigest()
    return Outcome.BRANCHED, replace(theirs, uid=_root(theirs.uid) + _BRANCH + digest)


def _copies_here(db: Connection, theirs: Record) -> list[Record]:
    """The same game by its uid, or by its content where either side came without one."""
    root, steps = _root(theirs.uid), list(accumulate(opening(theirs.game)))
    query = "SELECT id FROM games WHERE uid IN (?, ?) OR uid BETWEEN ? AND ?"
    values = theirs.uid, root, root + _BRANCH, root + _BRANCH + _LAST_CHARACTER
    ids = db.execute(query, values).fetchall()
    wanted = "" if theirs.uid.startswith(NO_UID) else NO_UID
    query = "SELECT 1 FROM games WHERE uid BETWEEN ? AND ?"
    if db.execute(query, (wanted, wanted + _LAST_CHARACTER)).fetchone():
        ids += db.execute(
            f"""SELECT game FROM game_summaries CROSS JOIN games ON id = game WHERE uid GLOB ?
                AND (opening BETWEEN ? AND ? OR opening IN ({", ".join("?" * len(steps))}))""",
            (f"{wanted}*", steps[-1], steps[-1] + _LAST_CHARACTER, *steps),
        )
    found = []
    for game_id in dict.fromkeys(game_id for (game_id,) in ids):
        with suppress(BadInput):  # a damaged game gives way to a sound one with its uid
            ours = read_stored(record_text(db, game_id))
            if _root(ours.uid) == root or _alike(ours, theirs):
                found.append(ours)
    return found


def _root(uid: str) -> str:
    return uid.partition(_BRANCH)[0][:_LONGEST_ROOT]


def _alike(ours: Record, theirs: Record) -> bool:
    """Whether two games that open with the same moves are one."""
    earlier, later = sorted((ours, theirs), key=lambda each: (len(each.game.moves), each.played))
    chosen_dice = ours.daily or ours.seed_chosen
    if not chosen_dice and len(earlier.game.moves) >= OPENING_MOVES:
        return _leads_to(earlier, later) or _corrects(ours, theirs) or _corrects(theirs, ours)
    # Anyone may have had these dice, and played them alike.
    casts = {tuple(name_key(each.name) for each in one.game.players) for one in (ours, theirs)}
    played_on = len(casts) == 1 and not earlier.game.finished and earlier.played < later.played
    return _leads_to(earlier, later) and (played_on or earlier.played == later.played)


def _leads_to(earlier: Record, later: Record) -> bool:
    """Whether `later` is `earlier`, or that played further. Names do not count."""

    def story(record: Record) -> list[object]:
        setup = record.game.setup
        kind = setup.rules.fingerprint, setup.first, setup.real_dice, record.daily
        moves = (Join if isinstance(move, Join) else move for move in record.game.moves)
        return [kind, [player.bot for player in setup.players], *moves]

    beginning = story(earlier)
    return story(later)[: len(beginning)] == beginning


def _continues(later: Record, earlier: Record) -> bool:
    """Not if `earlier` is shorter only because a cell was emptied, unknown to `later`."""
    is_shorter = len(earlier.game.moves) < len(later.game.moves)
    emptied = (
        is_shorter and earlier.just_corrected and (later.amended or EARLIEST) < earlier.changed
    )
    return _leads_to(earlier, later) and not emptied


def _corrects(later: Record, earlier: Record) -> bool:
    """Whether `later` was changed after `earlier`, and lacks none of it but what it put right."""
    if later.changed <= earlier.changed:
        return False
    amended_since = (later.amended or EARLIEST) > earlier.changed
    # Earlier releases did not note an undo, but two full cards that part at the very end tell it.
    redone = earlier.game.finished and later.game.finished and not earlier.just_corrected
    if not (amended_since or redone):
        return False
    if earlier.game.setup.real_dice:
        return _is_correction(later, earlier)
    try:
        return _leads_to(replace(earlier, game=amendments.undone(earlier.game)), later)
    except IllegalMove:
        return False


def _is_correction(later: Record, earlier: Record) -> bool:
    """Whether the cells that only `earlier` has can all have been corrected in `later`."""
    kept = {(turn.seat, Written.of(turn)) for turn in later.game.turns}
    real = (turn for turn in earlier.game.turns if turn.real_dice)
    lost = [turn for turn in real if (turn.seat, Written.of(turn)) not in kept]
    if len(lost) <= 1 or earlier.just_corrected:  # one of several may be its own correction
        return len(lost) <= 1
    if later.played == earlier.played:  # a correction leaves the date, so none is a turn apart
        return True
    first, second, *more = lost
    swapped = first.seat == second.seat and later.amended and not more
    return bool(swapped) and {first.box, second.box} <= {*later.game.cards[first.seat].filled}


def _restores_seed(ours: Record, theirs: Record) -> bool:
    """Whether ours came without its seed and has not been played since, and theirs has it."""
    has_seed = theirs.game.setup.seed is not None and not theirs.reseeded
    return ours.reseeded and has_seed and len(ours.game.moves) == len(theirs.game.moves)


def _brought_forward(ours: Record, theirs: Record) -> Record:
    """Their moves, under the names that the players have here, and with our seed if need be."""
    if theirs.game.setup.seed is None:
        game = theirs.game.with_seed(ours.game.setup.seed)
        theirs = replace(theirs, game=game, reseeded=ours.reseeded or theirs.reseeded)
    game, series = theirs.game, theirs.series
    for seat, (here, there) in enumerate(zip(ours.game.players, game.players, strict=False)):
        if here.name != there.name:
            with suppress(BadInput):
                game = amendments.renamed(game, seat, here.name)
                series = series and series.renamed(there.id, here.name)
    assisted = ours.assisted | theirs.assisted
    return replace(theirs, game=game, series=series, assisted=assisted, uid=ours.uid)
