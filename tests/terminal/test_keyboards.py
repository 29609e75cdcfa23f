"""Keys as terminals really send them."""

import pytest

from tests.games import new_game
from tests.terminal.board import wait_for_board

SHIFT, CTRL, CAPS_LOCK, NUM_LOCK = 1, 4, 64, 128
LEFT_SHIFT_KEY, CAPS_LOCK_KEY, KEYPAD_2, KEYPAD_ENTER = map(chr, (57441, 57358, 57401, 57414))


def kitty(key, modifiers=0, text=""):
    """A press under the kitty protocol, in the form that Textual asks for."""
    return f"\x1b[{ord(key)};{modifiers + 1}{f';{ord(text)}' if text else ''}u"


def typed(keys, locks=0):
    return "".join(kitty(key, locks, key.upper() if locks & CAPS_LOCK else key) for key in keys)


def test_kitty_shift_and_slash_opens_the_help(board):
    terminal = board()
    terminal.send(kitty(LEFT_SHIFT_KEY, SHIFT) + kitty("/", SHIFT, "?"))
    terminal.wait_for("Help")
    terminal.send(kitty("\x1b"))
    wait_for_board(terminal, new_game())


# Roll, hold the second die and roll; enter Chance; quit.
KEYBOARDS = {
    "plain Greek and Russian": (" 2 ", "ьΜ", "й"),
    "kitty Caps Lock": (
        kitty(CAPS_LOCK_KEY, CAPS_LOCK) + typed(" 2 ", CAPS_LOCK),
        typed("mm", CAPS_LOCK),
        typed("q", CAPS_LOCK),
    ),
    "kitty Greek": (typed(" 2 "), typed("μμ"), typed(";")),
    "kitty Greek Caps Lock": (
        typed(" 2 ", CAPS_LOCK),
        typed("μ", CAPS_LOCK) + kitty("\r", CAPS_LOCK),
        kitty("ψ", CTRL | CAPS_LOCK),
    ),
    "kitty keypad": (
        typed(" ", NUM_LOCK) + kitty(KEYPAD_2, NUM_LOCK, "2") + typed(" ", NUM_LOCK),
        typed("m", NUM_LOCK) + kitty(KEYPAD_ENTER, NUM_LOCK),
        kitty("q", CTRL | NUM_LOCK),
    ),
}


@pytest.mark.parametrize("keyboard", KEYBOARDS)
def test_a_turn_can_be_played_on_any_keyboard(board, keyboard):
    keys, entry, quit_key = KEYBOARDS[keyboard]
    terminal = board()
    terminal.send(keys)
    wait_for_board(terminal, new_game().roll().roll({1}), held={1})
    terminal.send(entry)
    wait_for_board(terminal, new_game().roll().roll({1}).enter("chance"))
    terminal.send(quit_key)
    assert terminal.wait_for_exit() == 0


def test_kitty_keys_type_a_greek_name(launch):
    terminal = launch()
    terminal.wait_for("Records")
    name = kitty(LEFT_SHIFT_KEY, SHIFT) + kitty("ζ", SHIFT, "Ζ") + kitty("ω", text="ω")
    terminal.send(kitty("\t") + kitty("a", text="a") + name + kitty("η", text="ή") + kitty("\r"))
    terminal.wait_for("Ζωή")


def test_bytes_that_are_not_utf8_are_passed_over(board):
    terminal = board()
    terminal.send(b"\xff \xc31\x80\xe2\x82")
    wait_for_board(terminal, new_game().roll(), held={0})
    terminal.send("q")
    assert (terminal.wait_for_exit(), terminal.printed_on_exit) == (0, "")


def test_an_escape_in_a_paste_does_not_turn_the_rest_into_keys(launch):
    terminal = launch()
    terminal.wait_for("Records")
    terminal.send("\ta\x1b[200~x\x1b[0mq\rd\x1b[201~")
    terminal.wait_for("xq ")  # a name field takes the first line
