import json
from pathlib import Path

import pytest

from yahtzee_tui import paths
from yahtzee_tui.engine import RULE_SETS, Level, Player
from yahtzee_tui.storage.settings import Pace, Settings, load_settings, remember


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.json"


def test_without_a_file_there_are_the_defaults(home):
    assert load_settings() == Settings()
    assert not home.exists()


def test_every_setting_is_remembered_and_leaves_the_others():
    chosen = Settings(
        players=(Player("Ζωή"), Player("", Level.HARD)),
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
    [b"", b'{"coach": tr', b"\xff\xfe\xfd", bytes(99), b"[]", b"null", b'"coach"', b"[" * 99_999],
    ids=lambda content: repr(content[:12]),
)
def test_a_damaged_file_gives_the_defaults(file, content):
    file.write_bytes(content)
    assert load_settings() == Settings()
    remember(coach=True)
    assert load_settings() == Settings(coach=True)


@pytest.mark.parametrize(
    "value", [None, 7, [], {"a": 1}, [[]], [{"name": 7, "bot": None}], [{"name": "A", "bot": "x"}]]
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


def test_one_variable_moves_everything(home):
    assert (paths.data_folder(), paths.cache_folder()) == (home, home / "tables")


@pytest.mark.parametrize("value", ["~/games", "~no-such-user/games"])
def test_the_variable_may_start_with_a_tilde(monkeypatch, tmp_path, value):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv(paths.HOME_VARIABLE, value)
    assert paths.data_folder() == Path(value.replace("~/", f"{tmp_path}/"))


def test_without_the_variable_games_and_tables_are_kept_apart(monkeypatch):
    monkeypatch.setenv(paths.HOME_VARIABLE, "")
    folders = paths.data_folder(), paths.cache_folder()
    assert folders[0] != folders[1]
    assert all("yahtzee-tui" in folder.parts for folder in folders)
