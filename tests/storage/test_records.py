"""A record as text, and what is said of one that is wrong."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games import finished_game, new_game, played
from tests.storage.game_night import UNUSUAL_GAMES, come_and_go, ended_early
from yahtzee_tui.engine import RULE_SETS, BadInput, Game, Record, Series
from yahtzee_tui.engine.series import Tally
from yahtzee_tui.storage.records import exported, read_exported, read_stored, stored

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


def refusal(content):
    with pytest.raises(BadInput) as fault:
        read_exported(content)
    return str(fault.value)


def is_one_line(text):
    return text.endswith(".") and text.replace("\u200c", "").replace("\u200d", "").isprintable()


@pytest.mark.parametrize("key", RULE_SETS)
@pytest.mark.parametrize("real_dice", [False, True])
def test_an_exported_game_reads_back(key, real_dice):
    record = Record(finished_game(key, "小明,bot:hard", real_dice=real_dice))
    assert read_exported(exported(record).encode()) == record


@pytest.mark.parametrize("kind", UNUSUAL_GAMES)
def test_every_field_and_move_reads_back(kind):
    tallies = Tally("ann", "Ann", 1, 200), Tally("p2", "Kit", 0, 100)
    record = Record(
        UNUSUAL_GAMES[kind],
        reseeded=True,
        late=True,
        final=True,
        series=Series("evening", 3, 1, tallies),
        amended=datetime(2027, 1, 1, tzinfo=UTC),
    )
    seedless = replace(record, game=record.game.with_seed(None))
    assert (read_stored(stored(record)), read_stored(stored(seedless))) == (record, seedless)
    assert read_exported(exported(record).encode()) in (record, seedless)


def test_the_newer_fields_are_written_as_documented():
    def document(kind):
        return json.loads(exported(Record(UNUSUAL_GAMES[kind])))

    assert document("head start")["players"] == [
        {"name": "Ann", "bot": None, "assisted": False},
        {"name": "Kit", "bot": None, "assisted": False, "head_start": 150, "id": "p2"},
    ]
    assert document("out of turn")["moves"] == [
        {"turn": 2},
        {"kept": [], "faces": [2, 2, 3, 3, 3]},
        {"box": "full-house", "served": True},
    ]
    assert {"last_round": 4} in document("shortened")["moves"]
    assert {"leave": 3, "stand_in": None} in document("seats")["moves"]


def test_a_game_ended_early_keeps_its_seed_since_the_end_can_be_undone():
    assert "seed" not in json.loads(exported(Record(ended_early())))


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
    assert read_exported(f"{text}\n".replace("\n", "\r\n").encode(encoding)) == RECORD


def test_unknown_fields_are_passed_over():
    assert read_exported(edited(comment={"by": "Ann"})) == RECORD


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (TEXT.encode().ljust(1_000_001), "too large"),
        (b"[" * 500_000, "nested"),
        (b"[" * 30 + b"]" * 30, "nested"),
        (edited(extra=json.loads("[" * 30 + "]" * 30)), "nested"),
        (edited(version=4, moves=None), "newer version"),
        (b"", "not JSON"),
        (TEXT.replace('"house",', '"house",,').encode(), "JSON at line 5"),
        (b"\x89PNG\r\n", "UTF-8"),
        ('{"name": "Ζωή"}'.encode("cp1253"), "UTF-8"),
        (TEXT[:-9].encode(), "not JSON"),
        (b"9" * 9999, "not JSON"),
        (b"[]", "not the kind of JSON"),
        (b"{}", "“format”"),
        (edited(version=True), "“version”"),
        (edited(rules="poker"), "“poker”: choose from house"),
        (edited(rules=7), "“rules”"),
        (edited(seed=1.5), "“seed”"),
        (edited(daily="soon"), "“daily”"),
        (edited(played="2027-01-01T12:00"), "“played”"),
        (edited(played="0001-01-01T00:00+14:00"), "“played”"),
        (edited(players=[{"name": "Ann"}]), "“players[0].bot”"),
        (edited(players=[]), "1 to 6 players"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_is_refused_with_its_cause(content, words):
    assert words in refusal(content)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rules": "custom:x"}, "“custom_rules”"),
        ({"rules": "custom:x", "custom_rules": {"name": "x", "upper_bonus": -1}}, "upper_bonus"),
        ({"first_seat": 4}, "“first_seat”"),
        ({"uid": "a b"}, "“uid”"),
        ({"series": {"uid": "a", "best_of": 4, "games": 0, "tallies": []}}, "“series.best_of”"),
        ({"moves": [{"join": {"name": "Eve", "bot": None}}]}, "“players”"),
        ({"moves": [{"join": {"name": "ANN", "bot": None}}]}, "ANN"),
        ({"moves": [{"leave": 0, "stand_in": None}]}, "Move 1 is illegal"),
        ({"moves": [{"end": False}]}, "Move 1 is not"),
        ({"moves": [{"box": "chance", "points": 20}]}, "Move 1 is illegal"),
    ],
)
def test_a_wrong_field_is_named(changes, words):
    document = json.loads(exported(Record(come_and_go())))
    assert words in refusal(json.dumps(document | changes).encode())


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
        ([ROLL, ROLL | {"kept": [0]}], "“moves[1].kept[0]”"),
        ([ROLL, ROLL | {"kept": [1, 1]}], "Move 2 is not a valid roll or entry."),
        ([ROLL, ROLL | {"box": "ones"}], "Move 2 is not a valid roll or entry."),
        ([None], "“moves[0]”"),
    ],
)
def test_an_illegal_move_is_named(moves, words):
    assert words in refusal(edited(moves=moves))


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
        except BadInput as fault:
            line = str(fault)
            assert is_one_line(line), line
        else:
            assert Game.start(record.game.setup, record.game.moves) == record.game
            assert read_exported(exported(record).encode()).game.cards == record.game.cards
