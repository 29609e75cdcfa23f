"""Games through the installed command, with the bytes that a keyboard and a mouse send."""

import json
import re
import subprocess
from contextlib import closing

import pytest

from tests.games import new_game, played, store_game
from tests.terminal.board import letter_of, steps, wait_for_board
from tests.terminal.emulator import ALTERED, COMMAND
from yahtzee_tui.play.daily import daily_record, today
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore


def test_a_whole_game_ends_in_the_history(board):
    terminal = board("--players Ann,Bob")
    game = new_game(players="Ann,Bob").roll()
    terminal.send(terminal.click_on("Roll 5 dice"))
    wait_for_board(terminal, game)
    terminal.send(terminal.click_on("Chance"))
    game = game.enter("chance")
    wait_for_board(terminal, game)

    for keys, after, _held in steps(game):
        terminal.send(keys)
        if not (after.dice or after.finished):
            wait_for_board(terminal, after)
    terminal.wait_for(f"{after.winners[0].name} wins")
    terminal.send("q")
    assert terminal.wait_for_exit() == 0

    [stored] = json.loads(subprocess.check_output([COMMAND, "history", "--json"]))
    assert stored["finished"]
    assert [(seat["name"], seat["total"], seat["card"]) for seat in stored["players"]] == [
        (player.name, card.total, card.filled)
        for player, card in zip(after.players, after.cards, strict=True)
    ]


def test_clicks_and_keys_in_one_write_act_in_order(board):
    terminal, game = board(), new_game()
    roll, chance = terminal.click_on("Roll 5 dice"), terminal.click_on("Chance")
    terminal.send(f"{roll}1{roll}{chance} 2")
    wait_for_board(terminal, game.roll().roll({0}).enter("chance").roll(), held={1})


def test_a_click_on_the_footer_acts_before_the_keys_for_the_next_screen(board):
    terminal = board()
    terminal.send(terminal.click_on("? help") + "\x1b[27u 3")
    wait_for_board(terminal, new_game().roll(), held={2})


def test_enter_alone_starts_a_game_whose_dice_come_to_rest(launch):
    terminal = launch()
    terminal.wait_for("Records")
    terminal.send("\r ")
    terminal.wait_for("2 rolls left")
    terminal.wait_for("ick a box")


def test_resizing_keeps_the_game(board):
    terminal = board()
    terminal.send(" 4")
    wait_for_board(terminal, new_game().roll(), held={3})
    terminal.resize(40, 20)
    terminal.wait_for("44x20")
    terminal.resize(90, 30)
    wait_for_board(terminal, new_game().roll(), held={3})


@pytest.mark.parametrize("players", ["Ann,bot:expert", "bot:easy,Ann", "bot:expert,Ann"])
def test_the_first_frame_comes_before_numpy(launch, players):
    terminal = launch(f"numpy_in_title --players {players}", program=ALTERED)
    first_board = re.compile(rb"Round 1/13.*?numpy=(True|False)", re.DOTALL)
    terminal.wait_until(lambda: first_board.search(terminal.output))
    assert first_board.search(terminal.output)[1] == b"False"


def test_the_daily_line_is_printed_on_exit(launch, cached_solutions):
    cached_solutions("house")
    day = today()
    game = played(daily_record("Ann", day).game, turns=12).roll()
    with closing(Database()) as database:
        store_game(GameStore(database), game, daily=day)
    box = next(iter(game.card.legal_points(game.dice)))

    terminal = launch("--resume")  # not --daily: midnight may come at any moment
    wait_for_board(terminal, game)
    terminal.send(letter_of(game, box) * 2)
    terminal.wait_for("Daily Yahtzee")
    terminal.send("y")  # the strength waits until the game is final
    terminal.wait_for(", strength")
    terminal.send("q")
    assert terminal.wait_for_exit() == 0
    line = rf"Daily Yahtzee {day}: {game.enter(box).cards[0].total} points, strength -?\d+"
    assert re.fullmatch(line, terminal.printed_on_exit)
