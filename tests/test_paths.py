import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from yahtzee_tui import paths
from yahtzee_tui.storage.database import Database


@pytest.fixture
def mac(monkeypatch, tmp_path):
    """The proper folder of macOS, and the one that XDG_DATA_HOME names."""
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.delenv(paths.HOME_VARIABLE)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    return tmp_path / "Library/Application Support/yahtzee-tui", tmp_path / "xdg/yahtzee-tui"


def put_games_in(folder):
    folder.mkdir(parents=True)
    (folder / "games.sqlite3").touch()


def test_one_variable_moves_everything(home):
    assert (paths.data_folder(), paths.cache_folder()) == (home, home / "tables")


@pytest.mark.parametrize("value", ["~/games", "~no-such-user/games"])
def test_the_variable_may_start_with_a_tilde(monkeypatch, tmp_path, value):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv(paths.HOME_VARIABLE, value)
    assert paths.data_folder() == Path(value.replace("~/", f"{tmp_path}/"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux follows XDG")
def test_linux_follows_xdg(monkeypatch, tmp_path):
    monkeypatch.setenv(paths.HOME_VARIABLE, "")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert paths.data_folder() == tmp_path / "data/yahtzee-tui"
    assert paths.cache_folder() == tmp_path / "cache/yahtzee-tui"


def test_macos_starts_in_its_own_folder_whatever_xdg_says(mac):
    assert paths.data_folder() == mac[0]


@pytest.mark.parametrize("place", [0, 1])
def test_macos_finds_games_in_either_folder(mac, place):
    put_games_in(mac[place])
    assert (paths.data_folder(), paths.unused_folders_with_games()) == (mac[place], [])


def test_games_in_both_folders_are_told_of(mac):
    for folder in mac:
        put_games_in(folder)
    with closing(Database()) as database:
        assert database.path.parent == mac[0]
        (item,) = database.take_news()
    assert str(mac[1]) in str(item)
