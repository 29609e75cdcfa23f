import json
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.games import finished_game, new_game, played, store_game
from yahtzee_tui.engine import End, LastRound, Leave, Level, Player, Roll
from yahtzee_tui.engine.record import Record
from yahtzee_tui.storage.codec import MAX_BYTES
from yahtzee_tui.storage.records import exported

GAME = finished_game("yacht", "Ann,小明小明小明")


@pytest.fixture(autouse=True)
def _solution(cached_solutions):
    cached_solutions("yacht")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def test_each_total_is_par_plus_luck_less_mistakes(cli, store):
    players = cli("review", store_game(store, GAME).id, "--json").json["players"]
    assert [player["total"] for player in players] == [card.total for card in GAME.cards]
    for player in players:
        assert list(player) == ["name", "total", "par", "luck", "mistakes", "decisions"]
        explained = player["par"] + player["luck"] - player["mistakes"]
        assert explained == pytest.approx(player["total"], abs=1e-2)
        costs = [decision["cost"] for decision in player["decisions"]]
        assert sum(costs) == pytest.approx(player["mistakes"])


def test_every_roll_has_its_decision(cli, store):
    players = cli("review", store_game(store, GAME).id, "--json").json["players"]
    rolls = [move for move in GAME.moves if isinstance(move, Roll)]
    assert sum(len(player["decisions"]) for player in players) == len(rolls)
    first, *_between, last = players[0]["decisions"]
    assert list(first) == [
        "round",
        "dice",
        "rolls_left",
        "made",
        "best",
        "cost",
        "severity",
        "win",
        "win_cost",
    ]
    assert (first["round"], first["dice"], first["rolls_left"]) == (1, list(rolls[0].faces), 2)
    assert last["made"] == {"box": GAME.turns[-2].box, "points": GAME.turns[-2].points}


def test_people_get_aligned_figures_and_a_headline(cli, store):
    lines = cli("review", store_game(store, GAME).id).out.splitlines()
    assert len({cell_len(line) for line in lines[:3]}) == 1
    assert lines[4].startswith(f"Ann scored {GAME.cards[0].total}. The dice ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exported_file_is_reviewed_like_the_stored_game(cli, store, file, encoding):
    game_id = store_game(store, GAME).id
    file.write_text(cli("export", game_id).out, encoding=encoding, newline="\r\n")
    assert cli("review", file, "--json").json == cli("review", game_id, "--json").json


def test_real_dice_have_no_luck_or_mistakes(cli, store):
    game = finished_game("yacht", real_dice=True)
    game_id = store_game(store, game).id
    (player,) = cli("review", game_id, "--json").json["players"]
    assert (player["luck"], player["mistakes"], player["decisions"]) == (None, None, [])
    assert player["total"] == game.cards[0].total
    assert "real dice" in cli("review", game_id).out


def test_an_unfinished_game_is_refused(cli, store, file):
    saved = store_game(store, played(new_game("yacht"), turns=3))
    file.write_text(exported(saved.record))
    assert "not finished" in cli("review", saved.id).refusal()
    assert "not finished" in cli("review", file).refusal()


def test_a_path_that_is_no_file_is_refused(cli, file):
    assert "no file" in cli("review", file).refusal()
    assert "is a folder" in cli("review", file.parent).refusal()


def test_a_file_that_may_not_be_read_is_a_failure(cli, file, monkeypatch):
    really_open = Path.open

    def deny(path, *arguments, **options):
        if path == file:
            raise PermissionError
        return really_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", deny)
    assert "permission" in cli("review", file).refusal(1)


def altered(**fields):
    return json.dumps(json.loads(exported(Record(GAME))) | fields)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("", "not JSON", id="empty"),
        pytest.param(altered().ljust(MAX_BYTES + 1), "too large", id="large"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        pytest.param(altered(version=99), "newer version", id="newer"),
        pytest.param(altered(moves=[{"box": "ones"}]), "Move 1 is illegal", id="illegal"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(cli, file, text, cause):
    file.write_text(text)
    assert cause in cli("review", file).refusal()


def test_a_solo_game_has_no_chances(cli, store):
    (player,) = cli("review", store_game(store, finished_game("yacht")).id, "--json").json[
        "players"
    ]
    assert not any("win" in decision for decision in player["decisions"])


def test_the_text_names_the_turning_points(cli, store):
    _before, points = cli("review", store_game(store, GAME).id).out.split("Turning points")
    assert "luck: " in points
    assert "%" in points


def test_a_game_that_was_left_and_ended_early_still_adds_up(cli, file):
    game = played(played(new_game("yacht", "Ann,Bob"), 5).apply(Leave(1, Level.EASY)), 2)
    file.write_bytes(exported(Record(game.apply(End()))).encode())
    ann, bob = cli("review", file, "--json").json["players"]
    for player in ann, bob:
        explained = player["par"] + player["luck"] - player["mistakes"] - player["unplayed"]
        assert explained == pytest.approx(player["total"], abs=0.01)
    assert {made["round"] for made in bob["decisions"] if made.get("stand_in")} == {3}
    text = cli("review", file).out
    assert "The computer stood in" in text
    assert text.count("The turns not played were worth") == 2


def test_a_head_start_and_a_last_round_are_terms_of_the_total(cli, store):
    game = new_game("yacht", [Player("Ann", head_start=30), Player("Bob")])
    game = played(game.apply(LastRound(3)))
    ann, bob = cli("review", store_game(store, game).id, "--json").json["players"]
    explained = ann["head_start"] + ann["par"] + ann["luck"] - ann["mistakes"] - ann["unplayed"]
    assert explained == pytest.approx(ann["total"], abs=0.01)
    assert (ann["head_start"], "head_start" in bob) == (30, False)
