"""From a terminal's bytes to messages, on a clock that the tests move."""

import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from yahtzee_tui.ui.terminal.decoder import InputDecoder

REPORTS = {
    "X10 click": b"\x1b[M \x900\x1b[M#\x900",
    "X10 click that spells keys": b"\x1b[M r1\x1b[M#r1",
    "X10 beyond its range": b"\x1b[M \x001\x1b[M#\x001",
    "X10 wheel": b"\x1b[M`qq",
    "UTF-8 mouse": b"\x1b[M \xc2\x90\xc2\x81\x1b[M#\xc2\x901",
    "urxvt mouse": b"\x1b[32;112;16M\x1b[35;112;16M",
    "SGR mouse": b"\x1b[<0;112;16M\x1b[<0;112;16m",
    "SGR mouse outside the window": b"\x1b[<32;-12;-3M",
    "highlight tracking": b"\x1b[t12\x1b[T123456",
    "DEC locator": b"\x1b[2;4;12;34;1&w",
    "cursor position": b"\x1b[12;34R\x1b[1;2R\x1b[?12;34;1R\x1b[12;34;49R",
    "device attributes": b"\x1b[?65;1;2;3;4;6;9;15;16;17;18;21;22;28;29c\x1b[>41;354;0c",
    "status": b"\x1b[0n\x1b[?997;1n",
    "modes": b"\x1b[?2026;2$y\x1b[4;2$y\x1b[?12345;0$y",
    "keyboard flags": b"\x1b[?25u\x1b[>4;2m",
    "window": b"\x1b[8;24;80t\x1b[1t\x1b[48;24;80;480;800t\x1b[?2;0;800;480S",
    "focus": b"\x1b[I\x1b[O",
    "OSC ended by BEL": b"\x1b]11;rgb:1e1e/2323/4545\x07",
    "OSC ended by ST": b"\x1b]52;c;cXVpdA==\nMTIz\x1b\\",
    "OSC with a Greek title": "\x1b]lΜαρία 12\x1b\\".encode(),
    "DCS": b"\x1bP>|XTerm(390)\x1b\\\x1bP1$r0 q\x1b\\",
    "APC": b"\x1b_Gi=31;OK\x1b\\",
    "PM and SOS": b"\x1b^q1\x1b\\\x1bXq1\x1b\\",
    "8-bit controls": b"\x9b?62;1c\x9d11;rgb:12/34/56\x9c\x90>|q\x9c\x9bM r1",
    "8-bit controls in UTF-8": "\x9b12;34R\x9d11;rgb:12/34/56\x9c".encode(),
    "a stray end of a paste": b"\x1b[201~",
    "no such character": b"\x1b[9999999u\x1b[97;1;55296u\x1b[97;1:3u",
}


def decoded(*reads, gap=0.01, encoding="utf-8"):
    """The messages from reads that come `gap` seconds apart, with silence after them."""
    decoder, messages = InputDecoder(encoding), []
    for count, data in enumerate(reads):
        messages += decoder.decode(b"", count * gap) + decoder.decode(data, count * gap)
    return messages + decoder.decode(b"", len(reads) * gap + 2)


def keys(messages):
    return [message.key for message in messages if isinstance(message, events.Key)]


def mouse(messages):
    return [(type(event).__name__, event.button, event.x, event.y) for event in messages]


def each_byte(data):
    return [bytes([byte]) for byte in data]


@pytest.mark.parametrize("report", REPORTS.values(), ids=REPORTS)
def test_a_report_is_no_key_and_swallows_none_wherever_it_is_split(report):
    data = b"a" + report + b"z"
    for cut in range(1, len(data)):
        assert keys(decoded(data[:cut], data[cut:])) == ["a", "z"], cut
    assert keys(decoded(*each_byte(data))) == ["a", "z"]


@pytest.mark.parametrize("report", [b"\x1b[<0;12;34M", b"\x1b[M r1", b"\x1b]11;rgb:1/2/3\x1b\\"])
def test_a_second_of_delay_within_a_report_makes_no_keys(report):
    for cut in range(2, len(report)):
        assert keys(decoded(report[:cut], report[cut:], gap=1)) == [], cut
    # Nothing tells this from the Escape key until the rest comes.
    assert keys(decoded(report[:1], report[1:], gap=1)) == ["escape"]


@pytest.mark.parametrize(
    ("click", "x", "y"),
    [
        (b"\x1b[M \x900\x1b[M#\x900", 111, 15),
        (b"\x1b[M \xc30\x1b[M#\xc30", 162, 15),
        (b"\x1b[M \xc3\xa9\x1b[M#\xc3\xa9", 162, 136),
        (b"\x1b[M \xc2\x900\x1b[M#\xc2\x900", 111, 15),
        (b"\x1b[32;112;16M\x1b[35;112;16M", 111, 15),
        (b"\x1b[<0;112;16M\x1b[<0;112;16m", 111, 15),
    ],
)
def test_a_click_lands_where_it_was_made_in_every_form(click, x, y):
    expected = [("MouseDown", 1, x, y), ("MouseUp", 1, x, y)]
    assert mouse(decoded(click)) == mouse(decoded(*each_byte(click))) == expected


def test_old_reports_tell_the_other_buttons_the_wheel_and_motion_apart():
    assert mouse(decoded(b'\x1b[M"!!\x1b[M#!!\x1b[Ma!!\x1b[MC"!')) == [
        ("MouseDown", 3, 0, 0),
        ("MouseUp", 3, 0, 0),
        ("MouseScrollDown", 0, 0, 0),
        ("MouseMove", 0, 1, 0),
    ]


def test_a_side_button_is_no_click():
    assert decoded(b"\x1b[<128;5;5M\x1b[<128;5;5m\x1b[M\xa0!!\x1b[M#!!") == []


def test_a_click_in_pixels_lands_in_its_cell():
    resize, press = decoded(b"\x1b[48;24;80;480;800t\x1b[<0;105;45M")
    assert (resize.size, press.x, press.y) == ((80, 24), 10, 2)


def test_a_window_that_has_no_size_in_pixels_still_takes_clicks():
    resize, press = decoded(b"\x1b[48;0;0;0;0t\x1b[48;24;80;0;0t\x1b[<0;11;3M")
    assert (resize.size, press.x, press.y) == ((80, 24), 10, 2)


def test_focus_and_modes_still_reach_textual():
    names = [type(message).__name__ for message in decoded(b"\x1b[O\x1b[I\x1b[?2026;2$y")]
    assert names == ["AppBlur", "AppFocus", "TerminalSupportsSynchronizedOutput"]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"r \r\t\x7f\x03", "r space enter tab backspace ctrl+c"),
        (b"\x1b[A\x1bOB\x1b[1;5C\x1b[Z\x1b[H\x1bOM", "up down ctrl+right shift+tab home enter"),
        (b"\x1b[3~\x1b[6;2~\x1b[3$1", "delete shift+pagedown shift+delete 1"),
        (b"\x1bOP\x1b[[A\x1b[11~\x1b[P\x1b[24~", "f1 f1 f1 f1 f12"),
        (b"\x1b\x1b", "escape escape"),
        (b"\x1b\r\x1bq", "escape enter alt+q"),
        (b"\x1b[27u\x1b[99;5u\x1b[961;;961u", "escape ctrl+c ρ"),
        (b"\x1b[0;;954:945:955:951:956:941:961:945u", "κ α λ η μ έ ρ α"),
        ("Μΐ小".encode(), "Μ ΐ 小"),
        (b"\xff1\xc32\x80\xe2\x82\x1b[A", "1 2 up"),
    ],
)
def test_keys_are_still_keys(data, expected):
    assert keys(decoded(data)) == keys(decoded(*each_byte(data))) == expected.split()


@pytest.mark.parametrize(
    ("encoding", "text"), [("iso8859-7", "Ζωή"), ("cp866", "ЫРЭ"), ("shift_jis", "小明")]
)
def test_letters_come_in_the_terminals_encoding(encoding, text):
    assert keys(decoded(text.encode(encoding), encoding=encoding)) == list(text)


def test_escape_acts_after_a_tenth_of_a_second_and_spares_the_next_key():
    decoder = InputDecoder("utf-8")
    assert decoder.decode(b"\x1b", 0) == []
    assert keys(decoder.decode(b"", 0.1)) == ["escape"]
    assert keys(decoder.decode(b"P", 0.2)) == ["P"]


def test_a_paste_is_text_wherever_it_is_split():
    data = "\x1b[200~Ζω\x1b[0mή\x03 q\x1b[201~".encode()
    for cut in range(1, len(data)):
        [paste] = decoded(data[:cut], data[cut:])
        assert paste.text == "Ζωή q"


@pytest.mark.parametrize("start", [b"\x1b[200~abc", b"\x1b]11;", b"\x1bP", b"\x1b[1;", b"\x1b[M"])
@pytest.mark.parametrize("meanwhile", [b"", b"1", b"\x1b[<35;10;10M" * 5])
def test_keys_work_again_within_two_seconds_of_a_sequence_that_never_ends(start, meanwhile):
    assert keys(decoded(start, *[meanwhile] * 17, b"q", gap=0.1))[-1:] == ["q"]


def test_a_paste_that_never_ends_is_still_pasted():
    [paste] = decoded(b"\x1b[200~abc")
    assert paste.text == "abc"


@pytest.mark.parametrize("start", [b"\x1b[200~abc", b"\x1b]11;", b"\x1b[1;", b"\x1b[M"])
@pytest.mark.parametrize("ctrl_c", [b"\x03", b"\x1b[99;5u"])
def test_ctrl_c_is_not_lost_in_a_sequence_that_never_ends(start, ctrl_c):
    assert keys(decoded(start, ctrl_c)) == ["ctrl+c"]


def test_a_long_slow_paste_stays_a_paste_and_is_not_kept_whole():
    tracemalloc.start()
    try:
        [paste] = decoded(b"\x1b[200~", *[b"q" * 4096] * 250, b"\x1b[201~", gap=0.5)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert paste.text == "q" * 1000
    assert peak < 200_000


FRAGMENTS = [*each_byte(b"\x1b[]<;:019MmuP~$t\\\x07\x9b\xc3"), b"\x1b[", b"\x1b[200~", b"\x1b[48;"]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=3), max_size=30))
def test_no_bytes_crash_or_lock_the_keyboard(reads):
    decoder = InputDecoder("utf-8")
    for data in reads:
        decoder.decode(data, 0)
    decoder.decode(b"", 2)
    assert keys(decoder.decode(b"q", 2)) == ["q"]


def test_an_enter_typed_before_the_terminal_was_raw_is_still_enter():
    assert [message.key for message in decoded(b"\tA\n")] == ["tab", "A", "enter"]
