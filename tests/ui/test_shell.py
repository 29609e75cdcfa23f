"""What holds on every screen: keyboards, looks, languages, sizes and faults."""

import pytest
from rich.cells import cell_len
from textual.widgets import Input, OptionList

from tests.games import finished_game, new_game, played
from tests.play.sitting import disk_full
from tests.ui.driving import NARROW, at, fresh, playing
from yahtzee_tui.ui.app import YahtzeeApp
from yahtzee_tui.ui.screens.page import Page
from yahtzee_tui.ui.terminal.glyphs import Glyphs
from yahtzee_tui.ui.themes import THEME_NAMES


class TwoFields(Page):
    AUTO_FOCUS = "Input"

    def compose_body(self):
        yield Input(id="first")
        yield Input(id="second")


def colours(hands):
    styles = [segment.style for strip in hands.strips for segment in strip if segment.style]
    return {each for style in styles for each in (style.color, style.bgcolor) if each}


@pytest.mark.parametrize("keys", ["& M M", "1 μ μ", "1 Ь ь"])
async def test_keys_go_by_their_place_whatever_the_layout(keys):
    async with playing(fresh()) as hands:
        hold, *enter = keys.split()
        await hands.press("space", hold)
        assert hands.record.draft.held == {0}
        await hands.press(*enter)
        assert "chance" in hands.game.card.filled


async def test_text_typed_ahead_of_a_tab_reaches_its_own_field_as_typed():
    async with playing(screen=lambda app: TwoFields()) as hands:
        await hands.press(*"Ζωή;q", "tab", *"Bob", "shift+tab", "end", "!")
        assert [field.value for field in hands.app.screen.query(Input)] == ["Ζωή;q!", "Bob"]


async def test_two_apps_in_one_process_each_keep_their_language():
    async with playing(fresh(), language="el") as greek, playing(fresh()) as english:
        await greek.press("space")
        await english.press("space")
        assert "Γύρος 1/13" in greek.text
        assert "Round 1/13" in english.text

        english.app.call_later(english.app.change_settings, language="el")
        await english.until_shown("Γύρος 1/13")
        await english.until_shown("Άσοι")
        await english.press("m", "m")
        assert "chance" in english.game.card.filled


@pytest.mark.parametrize(
    ("told", "chosen", "dark"),
    [
        ("0;15", None, False),
        ("15;0", None, True),
        ("0;15", "dark", True),
        ("0;default;15", "no such theme", False),
    ],
)
async def test_a_light_terminal_starts_light_unless_a_theme_was_chosen(
    told, chosen, dark, monkeypatch
):
    monkeypatch.setenv("COLORFGBG", told)
    async with playing(fresh(), theme=chosen) as hands:
        paper = next(iter(hands.strips[0])).style.bgcolor.triplet
        assert (sum(paper) < 3 * 128) == dark


async def test_every_theme_redraws_the_board_in_its_own_colours():
    async with playing(fresh(), NARROW) as hands:
        seen = set()
        for name in THEME_NAMES[1::4]:
            hands.app.call_later(hands.app.change_settings, theme=name)
            await hands.settled()
            seen.add(frozenset(colours(hands)))
        assert len(seen) == len(THEME_NAMES[1::4])


async def test_with_sixteen_colours_no_other_is_used(monkeypatch):
    monkeypatch.delenv("COLORTERM")
    monkeypatch.setenv("TERM", "xterm")
    async with playing(at(new_game(players="Ann,Bob"), "12345")) as hands:
        assert {colour.type.name for colour in colours(hands)} == {"DEFAULT", "STANDARD"}


async def test_without_colour_holds_and_the_cursor_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(at(new_game(), "12345")) as hands:
        await hands.press("1", "b")
        assert all(colour.is_default for colour in colours(hands))
        assert hands.text.count("┏") == 1
        row = hands.strips[hands.find("b Twos")[1]]
        assert "Twos" in "".join(part.text for part in row if part.style.reverse)


async def test_ascii_leaves_nothing_else_on_any_screen_of_a_game():
    async with playing(at(played(new_game(players="Ann,Bob"), 25)), ascii=True) as hands:
        for keys in ("space 1 down", "s", "escape enter"):
            await hands.press(*keys.split())
            assert hands.text.isascii()
        assert hands.screen == "Results"


@pytest.mark.parametrize("name", ["Ann❤️", "1️⃣st", "👨‍👩‍👧 Li", "👍🏽"])
def test_an_emoji_sequence_is_drawn_at_a_width_that_terminals_agree_on(name):
    drawn = Glyphs("utf-8", ascii_only=False).text(name)
    assert sum(map(cell_len, drawn)) == cell_len(drawn) == cell_len(name)


async def test_names_are_text_and_keep_the_card_in_line():
    async with playing(at(finished_game(players="Ann❤️,[/],[b]李小龍"))) as hands:
        assert {cell_len(line) for line in hands.lines} == {80}
        header = hands.line_with("Upper")
        assert "[/]" in header
        assert sum(map(cell_len, header[: header.index("Lower")])) == hands.find("g 3 of")[0]
        await hands.press("y")
        await hands.until_shown("Copied")


async def test_too_small_a_window_says_so_and_takes_no_move():
    async with playing(fresh(), (43, 20)) as hands:
        await hands.until_shown("at least 44x20")
        await hands.press("space")
        assert not hands.game.moves
        await hands.resize(*NARROW)
        await hands.press("space")
        assert "Roll 1/3" in hands.text
        await hands.resize(20, 5)
        await hands.press("q")
        assert hands.has_exited


async def test_the_footer_keeps_quit_and_lists_the_rest_under_more():
    async with playing(at(new_game("yatzy"), "12345"), NARROW, language="el") as hands:
        assert "q έξοδος" in hands.lines[-1]
        await hands.click("άλλα")
        await hands.click("κάρτα")
        assert hands.screen == "Scorecard"


async def test_the_second_half_of_a_double_click_does_not_reach_the_next_screen(monkeypatch):
    monkeypatch.setattr(YahtzeeApp, "CLICK_CHAIN_TIME_THRESHOLD", 3600)
    async with playing(fresh(real_dice=True)) as hands:
        await hands.click("Ones", times=2)  # beside the dialog, where a click closes it
        assert hands.screen == "EntryDialog"


@pytest.mark.parametrize("turns", [0, 12], ids=["in play", "finished"])
async def test_a_game_that_cannot_be_saved_says_so_and_asks_before_quitting(turns):
    async with playing(at(played(new_game(), turns))) as hands:
        with disk_full(hands.app.games):
            await hands.take_turn()
            assert hands.lines[1].startswith(" ! ")
            await hands.press("q")
            assert "not saved" in hands.words
            await hands.press("enter")
            assert not hands.has_exited
        await hands.press("ctrl+c")
        assert hands.has_exited
        assert hands.app.store.load(hands.controller.game_id).record.game.moves == hands.game.moves


async def test_playing_on_clears_a_notice_that_has_been_read_but_not_an_error(monkeypatch):
    async with playing(fresh()) as hands:
        for seconds, show, stays in [(60, "tell", True), (0, "tell", False), (0, "complain", True)]:
            monkeypatch.setattr("yahtzee_tui.ui.app._SECONDS_TO_READ", seconds)
            getattr(hands.app.screen, show)("Some news")
            await hands.until_shown("Some news")
            await hands.press("1")
            assert ("Some news" in hands.text) == stays


async def test_without_colour_the_cursor_of_a_list_still_shows(monkeypatch):
    class Listing(Page):
        AUTO_FOCUS = "OptionList"

        def compose_body(self):
            yield OptionList("Ann", "Bob")

    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(screen=lambda app: Listing()) as hands:
        await hands.press("end")
        row = hands.strips[hands.find("Bob")[1]]
        assert "Bob" in "".join(part.text for part in row if part.style and part.style.underline)


async def test_nothing_reaches_a_screen_that_has_begun_to_close():
    async with playing(fresh()) as hands:
        await hands.press("s")
        card, heard = hands.app.screen, []
        hands.app.call_later(
            lambda: [card.queued(heard.append)("late"), card.dismiss(), card.dismiss()]
        )
        await hands.settled()
        card.queued(heard.append)("later")
        await hands.settled()
        assert (hands.screen, heard) == ("Board", [])
