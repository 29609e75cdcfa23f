"""What a terminal sends that is not a key, through to the game."""

from tests.games import new_game
from tests.terminal.board import wait_for_board


def test_reports_make_no_moves(board):
    terminal = board()
    terminal.send(b" \x1b[M \x900\x1b[M#\x900\x1b[?62;1;4c\x1b]11;rgb:12/34/55\x07\x1bP>|r\x1b\\2")
    wait_for_board(terminal, new_game().roll(), held={1})


def test_an_old_style_click_presses_what_it_is_on(board):
    terminal = board()
    x, y = terminal.place_of("Roll 5 dice")
    place = bytes([32 + x, 32 + y])
    terminal.send(b"\x1b[M " + place + b"\x1b[M#" + place)
    wait_for_board(terminal, new_game().roll())


def test_ctrl_c_quits_after_a_paste_that_never_ends(board):
    terminal = board()
    terminal.send("\x1b[200~abc\x03")
    assert (terminal.wait_for_exit(), terminal.changes) == (0, set())
