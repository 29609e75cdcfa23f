"""The board with the program's dice."""

import pytest

from tests.games import new_game, played, scripted
from tests.ui.driving import LARGE, NARROW, NORMAL, SIZES, at, fresh, own_rules, playing
from yahtzee_tui.engine import EXAMPLES, Join, Player
from yahtzee_tui.storage.settings import Pace
from yahtzee_tui.ui.app import YahtzeeApp

SIX_GREEKS = "Κωνσταντίνος,Κωνσταντίνα,Μαρία,Μάριος,Ζωή,Νίκος"


async def test_a_turn_by_keys_that_are_typed_ahead():
    async with playing(fresh("Ann,Bob")) as hands:
        await hands.press("space", "1", "3", "space")
        first, second = hands.game.moves
        assert second.kept == {0, 2}
        assert "Round 1/13   Ann to play   Roll 2/3" in hands.lines[0]
        assert "-".join(map(str, second.faces)) in hands.line_with("1 roll left")
        assert hands.text.count("●") == sum(second.faces)
        assert hands.text.count(" held") == 2

        await hands.press("m", "m")
        assert hands.game.cards[0].filled == {"chance": sum(second.faces)}
        assert f"Ann entered {sum(second.faces)} in Chance." in hands.text

        await hands.press("u")
        assert hands.game.moves == (first, second)
        assert hands.record.draft.held == {0, 2}


async def test_arrows_pass_over_filled_boxes_and_change_halves():
    async with playing(at(scripted(new_game(), "11111:ones"), roll="23456")) as hands:
        await hands.press("down")
        assert "▸b Twos" in hands.text
        await hands.press("right")
        assert "▸h 4 of a kind" in hands.text
        await hands.press("up", "up", "enter")
        assert hands.game.cards[0].filled["sixes"] == 6


@pytest.mark.parametrize(
    ("roll", "keys", "answer"),
    [
        ("", "a", "Roll the dice first."),
        ("12346", "a", "Ones is already filled."),
        ("12346", "o", "These rules have no such box."),
        ("12346", "enter", "Choose a box first"),
        ("12346", "u", "Too late to undo"),
        ("12346", "x", "Only a box that was filled from real dice"),
        ("12346", "1 2 3 4 5 space", "All five dice are held"),
        ("12346", "k", "Large straight needs"),
    ],
)
async def test_a_key_that_cannot_act_says_why(roll, keys, answer):
    async with playing(at(scripted(new_game(), "11234:ones"), roll), NARROW) as hands:
        before = hands.game
        await hands.press(*keys.split())
        assert answer in hands.words
        assert hands.game == before


async def test_sorted_dice_are_held_by_the_place_where_they_are_shown():
    async with playing(at(new_game(), roll="64213"), sorted_dice=True) as hands:
        assert "1-2-3-4-6" in hands.text
        await hands.press("5")
        await hands.click("●")
        assert hands.record.draft.held == {0, 2}  # the 6, and the 2: the 1 has no pip up there


async def test_sum_and_pace_explain_themselves_to_the_mouse(monkeypatch):
    monkeypatch.setattr(YahtzeeApp, "TOOLTIP_DELAY", 0.01)
    async with playing(at(scripted(new_game(), "55552:fives"))) as hands:
        await hands.click("Pace")
        assert "Pace: 5 ahead of what just makes the bonus." in hands.words
        await hands.hover("Towards 63")
        await hands.until_shown("The upper boxes add up to 20.")


async def test_six_players_see_the_whole_longest_card_under_their_own_tags():
    game = played(new_game("yatzy", SIX_GREEKS), 40)
    async with playing(at(game), language="el") as hands:
        assert hands.line_with("Πάνω").count("Κος Κνα Μία Μος Ζωή Νίκ") == 2
        totals = hands.line_with("Σύνολο").split()[-6:]
        assert totals == [str(card.total) for card in game.cards]
        assert "Κνα Κωνσταντίνα" in hands.text
        assert f"◆ {max(card.total for card in game.cards):3}" in hands.text


async def test_a_narrow_window_has_the_card_on_turn_and_everyones_total():
    game = scripted(new_game(players="Ann,Bob"), "66661:sixes 66123:sixes 12345:chance")
    async with playing(at(game), NARROW) as hands:
        assert hands.line_with("Sixes").split()[:3] == ["f", "Sixes", "12"]
        assert hands.lines[1].split() == ["Ann", "◆39", "Bob", "12"]


async def test_a_large_window_adds_how_boxes_score_and_the_turns_so_far():
    async with playing(at(scripted(new_game(), "63636:full-house")), NORMAL) as hands:
        assert "3-3-6-6-6" not in hands.text
        await hands.resize(*LARGE)
        await hands.until_shown("1 Ann 3-3-6-6-6 Full house 25")
        assert "4 in a row: 30" in hands.line_with("Small straight")


async def test_a_key_ends_the_animation_and_acts_but_roll_only_ends_it(monkeypatch):
    monkeypatch.setattr("yahtzee_tui.ui.widgets.dice._FRAME_SECONDS", 3600)
    async with playing(fresh(), animation=True) as hands:
        await hands.press("space")
        assert "+" not in hands.line_with("Chance"), "the card would give the roll away"
        await hands.press("space")
        assert hands.game.rolls_made == 1
        assert f"+{sum(hands.game.dice)}" in hands.line_with("Chance")

        await hands.press("space", "2")
        assert (hands.game.rolls_made, hands.record.draft.held) == (2, {1})
        await hands.press("space", "z", "m", "m")
        assert "chance" in hands.game.card.filled


async def test_space_skips_a_computers_turn_in_which_no_other_key_acts(monkeypatch):
    monkeypatch.setattr("yahtzee_tui.play.live._STEP_SECONDS", {Pace.SLOW: 3600})
    async with playing(fresh("bot:easy,Ann"), pace=Pace.SLOW) as hands:
        await hands.press("a")
        assert "The computer is playing." in hands.text
        await hands.click("Skip ahead")
        await hands.until_shown("Ann, press Space to roll.")
        assert len(hands.game.turns) == 1


async def test_the_scorecard_saves_a_page_without_replacing_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with playing(at(scripted(new_game(), "12345:chance"))) as hands:
        await hands.press("s")
        assert hands.line_with("Total").split()[-1] == "15"
        await hands.press("ctrl+p", "ctrl+p", "s")
        assert hands.screen == "Board"
    assert sorted(path.name for path in tmp_path.glob("*.html")) == [
        "yahtzee-card-1.html",
        "yahtzee-card-2.html",
    ]


async def test_escape_and_then_enter_goes_on_with_the_same_game():
    async with playing(fresh("Ann,Bob")) as hands:
        await hands.press("space", "2")
        before = hands.record
        await hands.press("escape", "enter")
        assert hands.screen == "Board"
        assert hands.record == before


async def test_the_footer_fades_undo_until_there_is_an_entry():
    def colour_of(text):
        return next(part.style.color for part in hands.strips[-1] if text in part.text)

    async with playing(fresh("Ann,Bob")) as hands:
        await hands.until(lambda: "undo" in hands.text and colour_of("undo") != colour_of("quit"))
        await hands.take_turn()
        await hands.until(lambda: colour_of("undo") == colour_of("quit"))


async def test_four_players_in_the_smallest_window_have_their_names_and_see_their_totals():
    game = played(new_game(players="Konstantina,Elizabeth,Margaret,Christopher"), 4)
    async with playing(at(game), NARROW) as hands:
        assert "Elizabeth" in hands.lines[1]
        assert "Christopher" in hands.line_with("Margaret")
        await hands.press("s")
        assert hands.line_with("Total").split()[1:] == [str(card.total) for card in game.cards]


async def test_a_latecomer_is_said_to_be_catching_up():
    game = played(new_game(players="Ann,Bob"), 7)
    async with playing(at(game)) as hands:
        assert "missed turns" not in hands.words
    async with playing(at(game.apply(Join(Player("Cy"))))) as hands:
        assert "Cy is making up missed turns." in hands.words


async def test_a_click_on_another_players_column_enters_nothing():
    async with playing(at(new_game(players="Ann,Bob"), "12345")) as hands:
        await hands.click_at(hands.find("Bob", below=10)[0] + 2, hands.find("Threes")[1])
        assert "That is the column of Bob." in hands.text
        assert not hands.game.turns


async def test_a_box_that_the_order_forbids_says_why():
    async with playing(at(new_game(own_rules(order="down")), "12345")) as hands:
        await hands.press("m")
        assert "Ones" in hands.line_with("order")
        assert "+" not in hands.line_with("Chance")


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_largest_card_shows_every_box_by_its_letter_and_label(size):
    boxes = [{"key": f"box-{n}", "label": f"[b]{n} " + "very long " * 3} for n in range(8)]
    rules = own_rules(rolls=5, lower=[*boxes, {"key": "yahtzee"}])
    players = [Player("Ann", head_start=30), *"BCDEF"]
    async with playing(at(new_game(rules, players), "12345"), size) as hands:
        assert "Roll 1/5" in hands.lines[0]
        for number, letter in enumerate("ghijklmn"):
            assert f"{letter} [b]{number}" in hands.text
        assert "Yahtzee" in hands.line_with(" o ")
        assert "q quit" in hands.lines[-1]
        await hands.press("n", "n")
        assert hands.game.cards[0].total == 30 + 15


@pytest.mark.parametrize("size", [NARROW, NORMAL], ids=str)
async def test_a_long_notice_covers_no_row_of_the_card(size):
    async with playing(fresh(), size) as hands:
        hands.app.screen.complain("Some long news. " * 5)
        await hands.until_shown("Some long news.")
        assert all(row in hands.text for row in ("Round 1/13", "a Ones", "m Chance", "Bonus 35"))


async def test_four_names_head_their_columns_where_uneven_ones_have_the_room():
    async with playing(at(new_game(players="Easy,Hard,Medium,Expert"))) as hands:
        assert hands.line_with("Upper").split()[1:5] == ["Easy", "Hard", "Medium", "Expert"]


async def test_a_short_card_keeps_its_halves_and_leaves_the_notes_their_room():
    async with playing(at(new_game(EXAMPLES["generala"]))) as hands:
        assert "g Large straight" in hands.line_with("a Ones")
