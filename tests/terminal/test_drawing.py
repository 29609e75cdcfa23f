"""The game sends a terminal only what it can show."""

import re

import pytest

COLOURS_OF_16 = {*range(30, 38), *range(40, 48), *range(90, 98), *range(100, 108)}
MORE_COLOURS = {38, 48}  # each is followed by 5 and an index, or by 2 and red, green and blue


def tour(launch, words="", **options):
    """Through the board, the scorecard, the setup and the help, to the exit."""
    terminal = launch(f"--players Ζωή,小明 --seed 1 --no-animation {words}", **options)
    terminal.wait_for("1/13")
    terminal.send(" 1m")
    terminal.wait_for("1/3")
    for keys in ("s", "\x1b[27u\x1b[27u", "?"):
        top = terminal.lines[0]
        terminal.send(keys)
        terminal.wait_until(lambda top=top: is_another_screen(terminal.lines[0], top))
    terminal.send("q")
    assert terminal.wait_for_exit() == 0
    return terminal.output


def is_another_screen(top, top_before):
    return "1/3" not in top and top != top_before


def attributes(output):
    sequences = re.findall(rb"\x1b\[([\d;]+)m", output)
    return {int(number) for sequence in sequences for number in sequence.split(b";")}


@pytest.mark.parametrize("env", [{"LC_ALL": "C"}, {"PYTHONIOENCODING": "ascii"}], ids=str)
def test_an_ascii_terminal_gets_english_in_ascii(launch, env):
    output = tour(launch, "--lang el", env=env)
    assert output.isascii()
    assert b"Round 1/13" in output
    assert b"\\u" not in output  # how Python writes what the encoding lacks


def test_a_greek_8_bit_terminal_gets_greek_without_box_characters(launch):
    encoding = "iso-8859-7"
    output = tour(launch, "--lang el", env={"PYTHONIOENCODING": encoding}, encoding=encoding)
    text = output.decode(encoding)
    assert all(part in text for part in ("Γύρος 1/13", "Ζωή", "????", "+-------+"))
    assert not re.search(r"\\[uxU]", text)


def test_a_greek_8_bit_terminal_is_understood(board):
    terminal = board(env={"PYTHONIOENCODING": "iso-8859-7"}, encoding="iso-8859-7")
    terminal.send(" μμ")
    terminal.wait_for("Round 2/13")


def test_no_color_sends_no_colours(launch):
    used = attributes(tour(launch, env={"NO_COLOR": "1", "COLORTERM": "truecolor"}))
    assert not used & (COLOURS_OF_16 | MORE_COLOURS)


def test_a_terminal_of_16_colours_gets_no_others(launch):
    used = attributes(tour(launch, env={"TERM": "xterm"}))
    assert used & COLOURS_OF_16
    assert not used & MORE_COLOURS


def test_a_terminal_of_256_colours_gets_no_true_colour(board):
    assert set(re.findall(rb"\x1b\[(?:\d;)*[34]8;(\d)", board().output)) == {b"5"}
