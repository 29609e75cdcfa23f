import pyte
import pytest

from tests.games import finished_game, store_game
from tests.storage.mishaps import lose_backup, tamper


@pytest.fixture
def damaged(store):
    for _ in range(4):
        store_game(store, finished_game())
    lose_backup(store)
    tamper(store, "DROP TABLE seat_summaries")


@pytest.mark.parametrize("columns", [12, 80])
@pytest.mark.parametrize(
    ("encoding", "language"), [("utf-8", "el"), ("iso-8859-7", "el"), ("ascii", "en")]
)
def test_a_terminal_sees_a_bar_that_is_wiped(
    cli, damaged, monkeypatch, encoding, language, columns
):
    monkeypatch.setenv("COLUMNS", str(columns))
    result = cli("history", "--lang", language, terminals=["stderr"], encoding=encoding)
    assert result.code == 0
    assert "75%" in result.err or columns < 80
    screen = pyte.Screen(500, 5)
    pyte.Stream(screen).feed(result.err.replace("\n", "\r\n"))
    (line,) = (line for line in screen.display if line.strip())
    assert line.startswith("yahtzee-tui: ")
    assert not screen.cursor.hidden


def test_a_pipe_gets_only_the_news(cli, damaged, home):
    (line,) = cli("history").err.splitlines()
    assert line == (
        "yahtzee-tui: The saved games were damaged. Games restored: 4. "
        f"The old file is kept as {next(home.glob('games-damaged-*.sqlite3'))}"
    )
