import json

import pytest

from tests.storage.mishaps import bound_by_permissions
from yahtzee_tui.engine import RULE_SETS, Level, Player
from yahtzee_tui.engine.rule_description import build_rules, describe
from yahtzee_tui.storage.rule_files import save_rules
from yahtzee_tui.storage.settings import Pace, Settings, load_settings, remember, settings_problems


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.json"


def problem():
    (only,) = settings_problems()
    return str(only)


def test_without_a_file_there_are_the_defaults(home):
    assert load_settings() == Settings()
    assert not home.exists()


def test_every_setting_is_remembered_and_leaves_the_others():
    chosen = Settings(
        players=(Player("Ζωή"), Player("", Level.HARD, head_start=20)),
        rules=RULE_SETS["yatzy"],
        real_dice=True,
        language="el",
        theme="light",
        pace=Pace.FAST,
        coach=True,
        animation=False,
        ascii=True,
        best_of=5,
        sorted_dice=True,
        chances=False,
        aim_at_record=True,
        tip_warning_seen=True,
        guide_offered=True,
    )
    for name, value in vars(chosen).items():
        assert value != getattr(Settings(), name)
        remember(**{name: value})
    assert load_settings() == chosen


@pytest.mark.parametrize(
    "content",
    [
        b'{"coach": tr',
        b"\xff\xfe\xfd",
        bytes(99),
        b"[]",
        b"null",
        b'"coach"',
        b"[" * 9_999,
        b" " * 99_999,
    ],
    ids=lambda content: repr(content[:12]),
)
def test_a_file_that_does_not_read_is_told_of_and_never_overwritten(file, content):
    file.write_bytes(content)
    remember(coach=True)
    assert (load_settings(), file.read_bytes()) == (Settings(), content)
    assert str(file) in problem()


@pytest.mark.parametrize(
    "value", [None, 8, [], {"a": 1}, [[]], [{"name": 7, "bot": None}], [{"name": "A", "bot": "x"}]]
)
def test_a_damaged_value_costs_only_itself(file, value):
    file.write_text(json.dumps(dict.fromkeys(vars(Settings()), value) | {"theme": "light"}))
    assert load_settings() == Settings(theme="light")


def test_the_settings_of_a_later_version_are_left_as_they_are(file):
    later = {"sound": True, "theme": "sepia"}
    file.write_text(json.dumps(later))
    remember(coach=True)
    assert json.loads(file.read_text()) == later | {"coach": True}


def test_names_are_cleaned_on_load(file):
    file.write_text(json.dumps({"players": [{"name": "\x1b\u202e" + "x" * 30, "bot": None}]}))
    assert load_settings().players == (Player("x" * 20),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        '{\r\n"coach": true,\r\n"pace": " Fast",\r\n}',
        '{\n// "ascii": true,\n"coach": true, /* Ζωή */ "pace": "fast"}',
    ],
)
def test_what_people_save_reads_as_a_clean_file(file, text, encoding):
    file.write_bytes(text.encode(encoding))
    remember(real_dice=True)
    assert load_settings() == Settings(coach=True, pace=Pace.FAST, real_dice=True)
    assert settings_problems() == []
    (kept,) = file.parent.glob("settings-old-*")
    assert kept.read_bytes() == text.encode(encoding)


def test_a_slip_of_syntax_is_told_with_its_line(file):
    file.write_text('{\n"coach": true,\n"ascii": True}')
    assert "line 3" in problem()


def test_what_looks_like_a_comment_within_a_name_is_none(file):
    file.write_text('{"players": [{"name": "#1 // A,]", "bot": null,},],}')
    assert load_settings().players == (Player("#1 // A,]"),)


def test_bytes_of_another_encoding_are_told(file):
    file.write_bytes('{"pace": " Fast",\n"players": [{"name": "Zoë"}]}'.encode("latin-1"))
    assert "UTF-8" in problem()


def test_one_wrong_level_costs_one_player(file):
    text = '{\n"players": [{"name": "Ann"}, {"name": "", "bot": "hrad"}, {"name": "Bob"}]}'
    file.write_text(text)
    assert load_settings().players == (Player("Ann"), Player("Bob"))
    assert "Player 2" in problem()


def test_a_wrong_value_is_told_and_stays_in_the_file(file):
    file.write_text('{"coach": true,\n"pace": "brisk"}')
    assert "“pace”" in problem()
    remember(ascii=True)
    assert json.loads(file.read_text())["pace"] == "brisk"


def test_a_file_that_may_not_be_read_is_not_overwritten(file):
    file.write_text('{"coach": true}')
    file.chmod(0)
    with bound_by_permissions():
        assert "cannot be read" in problem()
        remember(ascii=True)
    file.chmod(0o644)
    assert load_settings() == Settings(coach=True)


def test_rules_from_outside_the_rules_folder_are_remembered_whole():
    rules = build_rules({"name": "Ours", "base": "yacht", "points": {"full-house": 30}})
    remember(rules=rules)
    assert (load_settings(), settings_problems()) == (Settings(rules=rules), [])


def test_a_rule_file_is_remembered_until_it_is_gone():
    rules = build_rules(describe(RULE_SETS["official"]) | {"name": "Ours"})
    path = save_rules(rules)
    remember(rules=rules)
    assert load_settings().rules == rules
    path.unlink()
    assert load_settings() == Settings()
    assert "Ours" in problem()
