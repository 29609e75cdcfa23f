"""What the command line hands to the app."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.games import finished_game, new_game, played, store_game
from yahtzee_tui.engine import RULE_SETS, Level, Player
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.play import actions
from yahtzee_tui.play.daily import daily_record, today
from yahtzee_tui.storage.settings import Settings, load_settings, remember

TERMINAL = ("stdin", "stdout", "stderr")


@pytest.fixture
def app(monkeypatch):
    """Stands in for the app, and keeps what it was given."""
    app = SimpleNamespace(exit_code=0)

    def run(games, settings, controller):
        app.settings, app.controller, app.language = settings, controller, current_language()
        app.news, app.passed_over = games.store.database.take_news(), games.passed_over
        return app.exit_code

    monkeypatch.setattr("yahtzee_tui.cli.play.run", run)
    return app


@pytest.fixture
def play(cli, app):
    def play(*words, **streams):
        result = cli(*words, terminals=TERMINAL, **streams)
        assert (result.code, result.out, result.err) == (0, "", "")
        return app

    return play


def test_without_arguments_it_opens_the_setup_screen(play, home):
    app = play()
    assert (app.controller, app.settings) == (None, Settings())
    assert not home.exists()


def test_the_apps_exit_code_is_passed_on(cli, app):
    app.exit_code = 143
    assert cli(terminals=TERMINAL).code == 143


@pytest.mark.parametrize("redirected", TERMINAL)
def test_it_needs_a_terminal_on_every_stream(cli, home, redirected):
    result = cli("--players", "Ann", terminals=set(TERMINAL) - {redirected})
    assert "needs a terminal" in result.refusal(1)
    assert not home.exists()


def test_a_dumb_terminal_is_refused(cli, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    assert "TERM=dumb" in cli(terminals=TERMINAL).refusal(1)


def test_a_table_gets_default_names_and_is_remembered_as_typed(play):
    game = play(
        "--players", "Ann, ,BOT:Expert", "--rules", "yatzy", "--real-dice"
    ).controller.table.game
    seated = [(player.name, player.bot) for player in game.players]
    assert seated == [("Ann", None), ("Player 2", None), ("Expert", Level.EXPERT)]
    assert (game.rules.key, game.setup.real_dice) == ("yatzy", True)
    assert load_settings() == Settings(
        players=(Player("Ann"), Player(""), Player("", Level.EXPERT)),
        rules=RULE_SETS["yatzy"],
        real_dice=True,
    )


def test_a_semicolon_parts_players_and_the_champion_can_be_one(play):
    players = play("--players", "Ann;bot:champion").controller.table.game.players
    assert [player.bot for player in players] == [None, Level.CHAMPION]


def test_a_fault_in_the_settings_is_told_once_by_the_game_and_by_commands(cli, play, home):
    home.mkdir()
    (home / "settings.json").write_text('{"pace": "warp"}')
    result = cli("score", "34344", "--json")
    assert (result.code, result.err.count("“pace”")) == (0, 1)
    assert [str(item).count("“pace”") for item in play("--players", "Ann").news] == [1]


def test_omitted_rules_are_house_whatever_was_played_last(play):
    remember(rules=RULE_SETS["yacht"], real_dice=True)
    record = play("--players", "Ann").controller.table.record
    assert (record.game.rules.key, record.game.setup.real_dice) == ("house", False)
    assert not record.seed_chosen


@pytest.mark.parametrize("seed", [0, -5])
def test_a_seed_alone_starts_a_game_for_one(play, home, seed):
    controller = play("--seed", seed).controller
    assert [player.name for player in controller.table.game.players] == ["Player 1"]
    assert controller.table.record.seed_chosen
    assert not home.exists()
    controller.send(actions.RollDice())
    assert controller.table.game.dice == new_game(seed=seed).roll().dice


def test_flags_override_the_settings_for_one_run(play, language_xx):
    remember(theme="textual-light", language="en")
    app = play("--players", "Ann", "--lang", "xx", "--ascii", "--no-animation")
    remembered = Settings(players=(Player("Ann"),), theme="textual-light", language="en")
    assert app.settings == replace(remembered, language="xx", ascii=True, animation=False)
    assert load_settings() == remembered


def test_a_language_from_the_locale_is_no_setting(play, language_xx, monkeypatch):
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    app = play()
    assert (app.language, app.settings.language) == ("xx", None)


@pytest.mark.parametrize(
    ("encoding", "locale", "ascii", "language"),
    [
        ("UTF8", "C.UTF-8", False, "xx"),
        ("iso8859-7", "el_GR", True, "xx"),
        ("latin-1", "en_US", True, "en"),
        ("utf-8", "C", True, "en"),
    ],
)
def test_the_encoding_decides_what_can_be_drawn(
    play, language_xx, monkeypatch, encoding, locale, ascii, language
):
    monkeypatch.setenv("LC_ALL", locale)
    app = play("--lang", "xx", encoding=encoding)
    assert (app.settings.ascii, app.language) == (ascii, language)


def test_the_daily_game_is_for_the_named_player_or_the_first_person_remembered(play):
    table = (Player("", Level.EASY), Player("Bob"))
    remember(players=table)
    assert play("--daily").controller.table.game.players == (Player("Bob"),)
    record = play("--daily", "--players", "Ann").controller.table.record
    assert record.game.players == (Player("Ann"),)
    assert record.daily is not None
    assert load_settings().players == table


def test_the_app_is_left_to_tell_of_a_damaged_database(cli, app, store):
    store.save(daily_record("Ann", today()), 0)
    store.database.close()
    store.database.path.write_bytes(b"not a database" * 100)
    result = cli("--daily", terminals=TERMINAL)
    assert (result.code, len(app.news)) == (0, 1)
    assert "damaged" not in result.err


def test_resume_takes_the_latest_unfinished_game_that_loads(play, store):
    games = [played(new_game(seed=seed), turns=2) for seed in range(3)]
    ids = [store_game(store, game).id for game in games]
    store_game(store, finished_game())
    assert play("--resume").controller.table.game == games[2].with_seed(None)

    damage = "UPDATE games SET record = '{', revision = 2 WHERE id = ?"
    store.database.write(lambda db: db.execute(damage, (ids[2],)))
    resumed = play("--resume")
    assert resumed.controller.table.game == games[1].with_seed(None)
    assert f"Game {ids[2]} is damaged" in str(resumed.passed_over)


def test_resume_says_when_there_is_nothing_to_resume(cli, store):
    store_game(store, finished_game())
    assert "no unfinished game" in cli("--resume", terminals=TERMINAL).refusal(1)
