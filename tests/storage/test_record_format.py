import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games import finished_game, new_game, played
from yahtzee_tui.engine import RULE_SETS, Game
from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage import errors
from yahtzee_tui.storage.records import exported, read_exported, read_stored, stored
from yahtzee_tui.views import faults

RECORD = Record(
    finished_game("house", "Ζωή,bot:easy"),
    seed_chosen=True,
    daily=date(2027, 1, 1),
    assisted=frozenset({0}),
)
TEXT = exported(RECORD)
SHORT = stored(Record(played(new_game(players="Ann,bot:easy"), 2).roll()))


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes).encode()


def same(record, other):
    return replace(record, uid=other.uid) == other


def refusal(content):
    with pytest.raises(errors.BadRecord) as fault:
        read_exported(content)
    return fault.value


def is_one_line(text):
    return text.endswith(".") and text.replace("\u200c", "").replace("\u200d", "").isprintable()


@pytest.mark.parametrize("key", RULE_SETS)
@pytest.mark.parametrize("real_dice", [False, True])
def test_an_exported_game_reads_back(key, real_dice):
    record = Record(finished_game(key, "小明,bot:hard", real_dice=real_dice))
    assert same(read_exported(exported(record).encode()), record)


def test_an_unfinished_game_keeps_its_seed_to_itself():
    game = played(new_game(seed=987654321), 3).roll()
    text = exported(Record(game))
    assert "987654321" not in text
    assert "seed" not in json.loads(text)
    assert read_exported(text.encode()).game.moves == game.moves


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_a_record_that_went_through_an_editor_reads_the_same(encoding):
    text = json.dumps(json.loads(TEXT), indent="\t", sort_keys=True, ensure_ascii=False)
    assert same(read_exported(f"{text}\n".replace("\n", "\r\n").encode(encoding)), RECORD)


def test_unknown_fields_are_passed_over():
    assert same(read_exported(edited(comment={"by": "Ann"})), RECORD)


@pytest.mark.parametrize(
    ("content", "error", "words"),
    [
        (TEXT.encode().ljust(1_000_001), errors.TooLarge, "over 1 MB"),
        (b"[" * 500_000, errors.TooDeep, "nested"),
        (b"[" * 30 + b"]" * 30, errors.TooDeep, "nested"),
        (edited(extra=json.loads("[" * 30 + "]" * 30)), errors.TooDeep, "nested"),
        (edited(version=3, moves=None), errors.NewerRecord, "newer version"),
        (b"", errors.NotJson, "not JSON"),
        (TEXT.replace('"house",', '"house",,').encode(), errors.NotJson, "JSON at line 5"),
        (b"\x89PNG\r\n", errors.NotUnicode, "UTF-8"),
        ('{"name": "Ζωή"}'.encode("cp1253"), errors.NotUnicode, "UTF-8"),
        (TEXT[:-9].encode(), errors.NotJson, "not JSON"),
        (b"9" * 9999, errors.NotJson, "not JSON"),
        (b"[]", errors.BadField, "“format”"),
        (edited(version=True), errors.BadField, "“version”"),
        (edited(rules="poker"), errors.UnknownRules, "“poker”: choose from house"),
        (edited(rules=7), errors.BadField, "“rules”"),
        (edited(seed=1.5), errors.BadField, "“seed”"),
        (edited(daily="soon"), errors.BadField, "“daily”"),
        (edited(played="2027-01-01T12:00"), errors.BadField, "“played”"),
        (edited(played="0001-01-01T00:00+14:00"), errors.BadField, "“played”"),
        (edited(players=[{"name": "Ann"}]), errors.BadField, "“players”"),
        (edited(players=[]), errors.BadSeats, "1 to 6 players"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_is_refused_with_its_cause(content, error, words):
    fault = refusal(content)
    assert type(fault) is error
    assert words in faults.fault_text(fault)


ROLL = {"kept": [], "faces": [1, 2, 3, 4, 5]}


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ([{"box": "ones"}], "Move 1 is illegal. Roll the dice first."),
        ([ROLL] * 4, "Move 4 is illegal. No rolls are left"),
        ([ROLL, {"box": "ones"}] * 3, "Move 6 is illegal. Ones is already filled."),
        ([ROLL, {"box": "one-pair"}], "Move 2 is illegal. These rules have no such box."),
        ([ROLL, {"box": "sevens"}], "Move 2 is illegal. These rules have no such box."),
        ([ROLL, {"kept": [1], "faces": [6] * 5}], "Move 2 is illegal. The kept dice"),
        ([{"kept": [], "faces": [7] * 5}], "Move 1 is illegal. A roll is five dice"),
        ([*json.loads(TEXT)["moves"], ROLL], "is illegal. The game is over."),
        ([ROLL, ROLL | {"kept": [0]}], "Move 2 is not a valid roll or entry."),
        ([ROLL, ROLL | {"box": "ones"}], "Move 2 is not a valid roll or entry."),
        ([None], "Move 1 is not a valid roll or entry."),
    ],
)
def test_an_illegal_move_is_named(moves, words):
    assert words in faults.fault_text(refusal(edited(moves=moves)))


def places(node):
    """Every (container, key) within a JSON value."""
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 7)
    | st.integers()
    | st.floats()
    | st.text("Ann \n\x1b\u202e\ud800{", max_size=30)
    | st.sampled_from(["chance", "yatzy", "easy", "Easy", "2027-01-01", "9999-12-31T23:00-09:00"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from([*ROLL]), inner),
    max_leaves=6,
)


@st.composite
def mangled_fields(draw):
    document = json.loads(SHORT)
    for _ in range(draw(st.integers(1, 2))):
        node, key = draw(st.sampled_from(list(places(document))))
        if draw(st.integers(0, 4)):
            node[key] = draw(json_values)
        else:
            del node[key]
    return json.dumps(document).encode()


@st.composite
def mangled_bytes(draw):
    content = SHORT.encode(draw(st.sampled_from(["utf-8", "utf-16"])))
    at = draw(st.integers(0, len(content)))
    return content[:at] + draw(st.binary(max_size=3)) + content[at + draw(st.integers(0, 3)) :]


@settings(max_examples=400)
@given(mangled_fields() | mangled_bytes())
def test_only_a_valid_game_or_a_bad_record_comes_out(content):
    for read in (read_exported, lambda content: read_stored(content.decode(errors="replace"))):
        try:
            record = read(content)
        except errors.BadRecord as fault:
            line = faults.fault_text(fault)
            assert is_one_line(line), line
        else:
            assert Game.start(record.game.setup, record.game.moves) == record.game
            assert read_exported(exported(record).encode()).game.cards == record.game.cards


def test_every_fault_of_the_store_has_a_line_of_its_own():
    path = Path("games.sqlite3")
    unavailable = [errors.Unavailable(obstacle, path) for obstacle in errors.Obstacle]
    about_a_game = [errors.NoSuchGame, errors.DamagedGame, errors.Behind, errors.PlayedTogether]
    lines = [faults.fault_text(error(77)) for error in about_a_game]
    assert all("77" in line for line in lines)
    assert all(path.name in faults.fault_text(error) for error in unavailable)
    warnings = [faults.not_saved_text(error) for error in unavailable]
    assert max(map(len, warnings)) < 78
    lines += warnings + [faults.fault_text(error) for error in unavailable]
    assert all(map(is_one_line, lines))
    assert len(set(lines)) == len(lines)
