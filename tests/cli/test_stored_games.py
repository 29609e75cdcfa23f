"""`history`, `export` and `sheet`."""

import csv
import io
import json

import pytest

from tests.games import finished_game, new_game, played, store_game
from tests.storage.game_night import SUNDAY, come_and_go, ended_early
from yahtzee_tui.engine import LastRound, Player
from yahtzee_tui.engine.rule_description import build_rules
from yahtzee_tui.storage.records import read_exported


def test_an_empty_history_writes_no_file(cli, home):
    assert cli("history", "--json").json == []
    assert "No games" in cli("history").out
    assert not home.exists()


def test_history_is_newest_first_with_unfinished_games_too(cli, store):
    finished, begun = finished_game("yatzy", "Ann,Ζωή"), played(new_game(), turns=1)
    first, second = store_game(store, finished), store_game(store, begun)
    newest, oldest = cli("history", "--json", encoding="ascii").json
    turn = begun.turns[0]
    assert newest == {
        "id": second.id,
        "rules": "house",
        "finished": False,
        "players": [{"name": "Ann", "total": turn.points, "card": {turn.box: turn.points}}],
    }
    assert (oldest["id"], oldest["rules"], oldest["finished"]) == (first.id, "yatzy", True)
    card = finished.cards[1]
    assert oldest["players"][1] == {"name": "Ζωή", "total": card.total, "card": card.filled}


def test_the_history_table_survives_a_name_that_cannot_be_written(cli, store):
    store_game(store, played(new_game(players="Ζωή"), turns=1))
    row = cli("history", encoding="ascii").out.splitlines()[1]
    assert "Round 2/13  ??? (" in row


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["posix", "windows"])
def test_the_csv_opens_in_a_spreadsheet(cli, store, newline):
    game = played(new_game(players=["=1+1", "+1", "-1", "@A1", 'Ζωή, "Z"']), turns=1)
    store_game(store, game)
    text = cli("history", "--csv", newline=newline).out
    assert text.startswith("\ufeffid,")
    assert text.count("\r\n") == text.count("\r") == text.count("\n") == 6
    rows = list(csv.DictReader(io.StringIO(text, newline="")))
    assert [row["name"] for row in rows] == ["'=1+1", "'+1", "'-1", "'@A1", 'Ζωή, "Z"']
    turn = game.turns[0]
    assert [row[turn.box] for row in rows] == [str(turn.points), "", "", "", ""]


def test_a_name_that_looks_like_a_number_stays_text_in_the_csv(cli, store):
    store_game(store, new_game(players=["007", "1/2", "True", "2pac", "Truman"]))
    rows = csv.DictReader(io.StringIO(cli("history", "--csv").out))
    assert [row["name"] for row in rows] == ["'007", "'1/2", "'True", "2pac", "Truman"]


def test_a_semicolon_in_a_name_cannot_start_a_cell_of_its_own(cli, store):
    store_game(store, new_game(players=["a;=1+1", "Bob"]))
    text = cli("history", "--csv").out
    assert ',"a;=1+1",' in text
    assert [row["name"] for row in csv.DictReader(io.StringIO(text))] == ["a;=1+1", "Bob"]


def test_history_tells_how_a_game_ended_and_who_left(cli, store):
    for game in (come_and_go(), ended_early(), finished_game(SUNDAY, real_dice=True)):
        store_game(store, game)
    custom, ended, seats = cli("history", "--json").json
    assert (custom["rules"], custom["real_dice"]) == ("custom:Sunday; =1", True)
    assert (ended["finished"], ended["ended_early"]) == (False, True)
    marks = [set(player) & {"left", "helped"} for player in seats["players"]]
    assert marks == [set(), {"helped"}, {"left"}, set()]

    text = cli("history", "--csv").out
    assert ',"custom:Sunday; =1",' in text
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (rows[1]["finished"], rows[1]["ended_early"]) == ("false", "true")
    assert [row["name"] for row in rows if row["left"] == "true"] == ["Dee"]

    text = cli("history").out
    assert all(words in text for words in ("real dice", "Ended early", ", helped)", ", left)"))


def test_history_tells_of_a_head_start_and_a_last_round(cli, store):
    game = new_game(players=[Player("Ann", head_start=30), Player("Bob")])
    game = played(game.apply(LastRound(2)))
    store_game(store, game)
    (document,) = cli("history", "--json").json
    ann, bob = document["players"]
    assert (document["finished"], document["last_round"]) == (True, 2)
    assert (ann["head_start"], ann["total"]) == (30, 30 + sum(ann["card"].values()))
    assert "head_start" not in bob


def test_boxes_of_ones_own_are_in_the_card_and_in_the_last_column(cli, store):
    own = [{"key": "odds", "label": "Odd", "pays": 7}, {"key": "any", "label": "Any", "pays": 9}]
    rules = build_rules({"name": "Ours", "base": "classic", "lower": [*own, {"key": "chance"}]})
    store_game(store, finished_game(rules))
    store_game(store, finished_game("yatzy"))
    card = cli("history", "--json").json[1]["players"][0]["card"]
    assert (card["odds"], card["any"]) == (7, 9)
    plain, ours = csv.DictReader(io.StringIO(cli("history", "--csv").out))
    assert list(ours)[-1] == "other_boxes"
    assert (plain["other_boxes"], ours["other_boxes"]) == ("", "odds=7 any=9")
    assert (ours["chance"], ours["yahtzee"]) == (str(card["chance"]), "")


def test_a_damaged_database_is_told_of_on_standard_error(cli, store):
    store_game(store, finished_game())
    store.database.close()
    store.database.path.write_bytes(b"not a database" * 100)
    result = cli("history", "--json")
    assert (result.code, len(json.loads(result.out))) == (0, 1)  # from the backup
    assert "games-damaged-" in result.err


def test_a_database_from_a_newer_version_is_a_failure(cli, store):
    store.database.write(lambda db: db.execute("PRAGMA user_version = 999"))
    assert "newer version" in cli("history").refusal(1)


def test_a_damaged_game_is_a_failure(cli, store):
    saved = store_game(store, finished_game())
    # With a new revision, or the backup at closing would see the damage and mend it.
    store.database.write(lambda db: db.execute("UPDATE games SET record = '{', revision = 2"))
    assert "damaged" in cli("export", saved.id).refusal(1)


def test_export_reads_back_as_the_same_game(cli, store):
    game = finished_game(players="Ζωή,bot:easy")
    record = cli("export", store_game(store, game).id, encoding="ascii").out
    assert read_exported(record.encode()).game == game


def test_export_keeps_the_seed_of_an_unfinished_game_secret(cli, store):
    assert "seed" not in cli("export", store_game(store, played(new_game(), turns=1)).id).json


class TestSheet:
    @pytest.fixture
    def page(self, tmp_path):
        return tmp_path / "card.html"

    def test_a_blank_one_needs_no_stored_game(self, cli, page, home):
        result = cli("sheet", "--rules", "yatzy", "--out", page)
        assert (result.code, result.err) == (0, "")
        assert "Two pairs" in page.read_text(encoding="utf-8")
        assert not home.exists()

    def test_a_filled_one_has_the_games_own_rules(self, cli, store, page):
        saved = store_game(store, finished_game("yacht", "Ζωή"))
        assert "yacht" in cli("sheet", saved.id, "--rules", "house", "--out", page).refusal()
        assert cli("sheet", saved.id, "--out", page).code == 0
        assert all(word in page.read_text(encoding="utf-8") for word in ("Ζωή", "Choice"))

    def test_its_language_does_not_depend_on_the_terminal(self, cli, page, language_xx):
        cli("sheet", "--lang", "xx", "--out", page, encoding="ascii")
        assert "Μικρή κέντα" in page.read_text(encoding="utf-8")

    def test_the_rules_of_thumb_follow_it_only_when_asked_for(self, cli, page, cached_solutions):
        cached_solutions("yacht")
        cli("sheet", "--rules", "yacht", "--out", page)
        assert "Rules of thumb" not in page.read_text(encoding="utf-8")
        cli("sheet", "--rules", "yacht", "--out", page, "--force", "--rules-of-thumb")
        assert "Rules of thumb" in page.read_text(encoding="utf-8")

    def test_it_overwrites_only_when_forced(self, cli, page):
        page.write_text("mine")
        assert "--force" in cli("sheet", "--out", page).refusal()
        assert page.read_text() == "mine"
        assert cli("sheet", "--out", page, "--force").code == 0
        assert page.read_bytes().startswith(b"<!DOCTYPE html>")

    def test_a_place_that_cannot_take_a_file_is_named(self, cli, tmp_path):
        assert "is a folder" in cli("sheet", "--out", tmp_path, "--force").refusal()
        assert "no folder" in cli("sheet", "--out", tmp_path / "gone" / "card.html").refusal()
