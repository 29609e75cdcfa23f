import pytest

from tests.games import new_game, played, scripted
from tests.ui.driving import LARGE, at, fresh, playing
from yahtzee_tui.engine import Box
from yahtzee_tui.ui.screens.board import animation


@pytest.fixture
def slow_motion(monkeypatch):
    """An animation that lasts until something ends it."""
    monkeypatch.setattr(animation, "_FRAME_SECONDS", 3600)


async def test_a_turn_starts_with_no_dice_and_says_whose_it_is():
    async with playing(fresh("Ann,Bob")) as ann:
        assert ann.lines[0].split()[1:6] == ["Round", "1/13", "Ann", "to", "play"]
        assert "3 rolls left" in ann.text
        assert "●" not in "".join(line[:50] for line in ann.lines[2:7])


async def test_the_dice_show_their_pips_and_open_boxes_their_points():
    async with playing(at(new_game(), "34344")) as ann:
        pips = [
            "".join(line[1 + 10 * at : 10 + 10 * at] for line in ann.lines[2:7]) for at in range(5)
        ]
        assert [die.count("●") for die in pips] == [3, 4, 3, 4, 4]
        assert ann.line_with("c Threes").split() == [
            "c",
            "Threes",
            "+6",
            "│",
            "i",
            "Full",
            "house",
            "+25",
        ]


async def test_keys_and_clicks_toggle_a_die_and_a_word_marks_it():
    async with playing(at(new_game(), "34344")) as ann:
        await ann.press("1", "2", "1")
        await ann.click_at(35, 4)
        assert ann.line_with("held").split() == ["1", "2", "held", "3", "4", "held", "5"]
        assert "Roll 3 dice" in ann.text


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        (["1"], "Roll the dice first."),
        (["a"], "Roll the dice first."),
        (["enter"], "Roll the dice first."),
        (["t"], "Roll the dice first."),
        (["u"], "There is no entry to undo."),
        (["space", "enter"], "Choose a box first"),
        (["space", "n"], "no such box"),
        (["space", *"12345", "space"], "All five dice are held"),
        (["space"] * 4, "No rolls are left"),
        (["space", "a", "a", "space", "a"], "Ones is already filled."),
        (["space", "a", "a", "space", "u"], "Too late to undo"),
    ],
)
async def test_a_refused_action_says_why_and_changes_nothing(keys, reason):
    async with playing(fresh()) as ann:
        await ann.press(*keys[:-1])
        before = ann.game
        await ann.press(keys[-1])
        assert reason in ann.text
        assert ann.game == before


async def test_a_letter_chooses_a_box_and_only_the_same_letter_enters_it():
    async with playing(at(new_game(), "34344")) as ann:
        await ann.press("c", "d")
        assert (ann.game.turns, ann.line_with("d Fours")[0]) == ((), "▸")
        await ann.press("d")
        assert ann.game.card.filled == {Box.FOURS: 12}


async def test_a_roll_forgets_the_chosen_box():
    async with playing(fresh()) as ann:
        await ann.press("space", "m", "space", "m")
        assert ann.game.turns == ()


async def test_arrows_skip_filled_boxes_and_cross_the_card():
    async with playing(at(scripted(new_game(), "11234:ones"), "34344")) as ann:
        await ann.press("down", "down", "right", "enter")
        assert ann.game.turns[-1].box == Box.FULL_HOUSE


async def test_a_double_click_enters_one_score_which_stays_in_view():
    async with playing(at(new_game(players="Ann,Bob"), "34344")) as ann:
        await ann.click("Full house", times=2)
        assert [card.total for card in ann.game.cards] == [25, 0]
        assert "Ann entered 25 in Full house." in ann.text


async def test_the_row_under_the_mouse_lights_up():
    async with playing(at(new_game(), "34344")) as ann:
        await ann.pilot.hover(offset=ann.find("+25"))
        assert ann.lit().split() == ["i", "Full", "house", "+25"]


async def test_a_joker_leaves_only_the_legal_rows_live_and_says_why():
    async with playing(at(scripted(new_game(), "66666:yahtzee"), "44444")) as ann:
        assert "YAHTZEE!" in ann.text
        assert "these must go in Fours. Yahtzee bonus: +100!" in ann.text
        assert [word for line in ann.lines[-11:] for word in line.split() if "+" in word] == [
            "+20",
            "+100",
        ]
        await ann.pilot.hover(offset=ann.find("Chance"))
        assert ann.lit() == ""
        await ann.click("Chance")
        assert "The joker rule allows only: Fours." in ann.text


@pytest.mark.parametrize(
    ("turns", "pace"),
    [
        ("66661:sixes", "▲6"),
        ("55123:fives", "▼5"),
        ("22234:twos", "="),
        ("66661:sixes 55551:fives 44441:fours 33312:threes", "✓"),
        ("11234:sixes 11234:fives 11235:fours", "×"),
    ],
)
async def test_the_pace_toward_the_bonus(turns, pace):
    async with playing(at(scripted(new_game(), turns))) as ann:
        assert ann.line_with("Pace").split()[1] == pace


async def test_roll_during_the_animation_only_ends_it(slow_motion):
    async with playing(fresh(), animation=True) as ann:
        await ann.press("space")
        assert "+" not in ann.text
        await ann.press("space")
        assert (ann.game.rolls_made, "+" in ann.text) == (1, True)


async def test_any_other_input_ends_the_animation_and_acts(slow_motion):
    async with playing(fresh(), animation=True) as ann:
        await ann.press("space", "3", "space")
        await ann.click("Chance")
        assert [len(ann.game.moves), ann.game.moves[1].kept] == [3, {2}]


async def test_the_animation_ends_by_itself_on_the_true_dice():
    async with playing(fresh(), animation=True) as ann:
        await ann.press("space")
        await ann.until_shown("Hold dice and roll again")
        assert f"+{sum(ann.game.dice)}" in ann.line_with("Chance")


async def test_undo_brings_back_the_dice_and_holds():
    async with playing(fresh("Ann,Bob")) as ann:
        await ann.press("space", "2")
        before = ann.lines[:8]
        await ann.press("m", "m", "u")
        assert ann.lines[:8] == before


async def test_no_other_screen_gives_a_fourth_roll():
    async with playing(fresh()) as ann:
        await ann.press("r", "r", "r", "f1", "escape", "s", "escape", "escape", "c", "r")
        assert (ann.screen, ann.game.rolls_made) == ("Board", 3)


async def test_too_small_a_window_says_what_it_needs_and_keeps_the_game():
    async with playing(at(new_game(), "34344")) as ann:
        before = ann.text
        await ann.resize(60, 20)
        assert "80x24" in ann.text
        await ann.press("space", "a", "a")
        await ann.resize(80, 24)
        assert ann.text == before


async def test_a_large_window_has_one_column_and_the_recent_turns():
    async with playing(at(played(new_game(players="Ann,Bob"), 3)), size=LARGE) as ann:
        assert ann.find("a Ones")[0] == ann.find("m Chance")[0]
        assert "-".join(map(str, sorted(ann.game.turns[0].dice))) in ann.text


async def test_the_scorecard_has_subtotals_and_how_each_box_scores():
    async with playing(at(scripted(new_game(), "34344:full-house 66612:sixes"))) as ann:
        await ann.press("s")
        assert ann.line_with("Full house").split()[-3:] == ["pair:", "25", "25"]
        assert [ann.line_with(row).split()[-1] for row in ("Sum of", "Lower", "Total")] == [
            "18",
            "25",
            "43",
        ]


async def test_printing_the_card_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "yahtzee-card-1.html").write_text("mine")
    async with playing(fresh("Ann")) as ann:
        await ann.press("s", "p")
        assert "Open it in a browser" in ann.text
    assert (tmp_path / "yahtzee-card-1.html").read_text() == "mine"
    assert "Ann" in (tmp_path / "yahtzee-card-2.html").read_text(encoding="utf-8")


async def test_help_has_the_keys_the_rules_in_force_and_the_coachs_aim():
    async with playing(fresh(rules="official")) as ann:
        await ann.press("question_mark")
        assert "Hold or release a die" in ann.text
        await ann.click("Rules", below=1)
        assert "while your Yahtzee box holds 50" in ann.text
        await ann.click("Coach")
        assert "not your chance of" in ann.text


async def test_a_double_click_does_not_fall_through_to_the_next_screen():
    async with playing(at(new_game(), "34344")) as ann:
        await ann.press("f1")
        x, y = ann.find("esc back")
        await ann.click_at(x, y)
        assert ann.app.page.canvas.picture.action_at(x, y) == "roll"
        await ann.click_at(x, y)
        assert ann.game.rolls_made == 1


async def test_a_double_tap_that_skips_the_computer_does_not_roll(slow_motion):
    async with playing(at(played(new_game(players="Ann,bot:easy"), 1)), animation=True) as ann:
        await ann.press("space")
        await ann.until_shown("Ann to play")
        await ann.press("space")
        assert ann.game.dice == ()


async def test_undo_onto_a_joker_still_gives_its_reason():
    async with playing(at(scripted(new_game(), "66666:yahtzee 44444:fours"))) as ann:
        await ann.press("u")
        assert "these must go in Fours" in ann.text


@pytest.mark.parametrize("size", [(120, 40), LARGE])
async def test_a_large_window_gives_six_names_room(size):
    async with playing(fresh("Maria,Mario,Marina,Ann,Bob,Cy"), size=size) as ann:
        assert ann.line_with("Mario").split()[-6:] == [
            "Maria",
            "Mario",
            "Marina",
            "Ann",
            "Bob",
            "Cy",
        ]


@pytest.mark.parametrize(
    ("rolls", "keys"),
    [(0, "1-5 space u"), (1, "1-5 space t"), (3, "space a-m t")],
)
async def test_the_greek_footer_keeps_the_keys_of_the_moment_each_with_its_label(rolls, keys):
    async with playing(fresh(), language="el") as ann:
        await ann.press(*["space"] * rolls)
        words = ann.lines[-1].split()
        assert words[::2] == [*keys.split(), "s", "esc", "F1", "q"]
        assert not any(label.isascii() for label in words[1::2])


async def test_the_last_entry_stays_in_view_while_the_next_dice_tumble(slow_motion):
    async with playing(at(new_game(players="Ann,Bob"), "34344"), animation=True) as ann:
        await ann.press("i", "i", "space")
        assert ann.app.page.animation.tumbling
        assert "Ann entered 25 in Full house." in ann.text
