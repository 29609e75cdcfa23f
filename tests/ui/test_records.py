from datetime import date

from tests.games import finished_game, new_game, played
from tests.ui.driving import playing, stored
from yahtzee_tui.coach import review as review_module
from yahtzee_tui.engine import Player

ANN_AND_BOB = [finished_game(players="Ann,Bob", seed=seed) for seed in range(3)]


async def test_high_scores_are_per_rule_set_with_name_and_date():
    (saved, *_) = stored(*ANN_AND_BOB, finished_game("official", "Cy"))
    best = max(card.total for game in ANN_AND_BOB for card in game.cards)
    async with playing() as ann:
        await ann.press("r")
        assert ("Cy" in ann.text, "Ann" in ann.text) == (True, False)
        await ann.click("‹")
        place, total, _name, day = ann.line_with(" 1. ").split()[:4]
        assert (place, total, day) == (
            "1.",
            str(best),
            str(saved.record.played.astimezone().date()),
        )


async def test_a_past_game_opens_to_its_card_and_its_review(cached_solutions):
    cached_solutions("house")
    stored(*ANN_AND_BOB)
    async with playing() as ann:
        await ann.click("Records")
        await ann.click("Games")
        await ann.click("  1  ", times=2)
        assert ann.line_with("Total").split()[1:] == [
            str(card.total) for card in ANN_AND_BOB[0].cards
        ]
        await ann.click("review")
        await ann.until_shown(f"Ann scored {ANN_AND_BOB[0].cards[0].total}.")
        assert ann.app.store.load(1).record.reviewed


async def test_deleting_asks_first_and_enter_keeps_the_game():
    stored(played(new_game(), 1))
    async with playing() as ann:
        await ann.press("r", "right", "x", "enter")
        assert ann.app.store.count() == 1
        await ann.press("x", "y")
        assert "No games are stored" in ann.text
        await ann.press("escape")
        assert "Continue" not in ann.text


async def test_a_long_list_turns_by_pages():
    stored(*[played(new_game(), 1)] * 20)
    async with playing() as ann:
        await ann.press("r", "right")
        await ann.click("›")
        assert "17-20 of 20" in ann.text


async def test_a_players_figures_and_a_strength_that_is_worked_out_once(
    cached_solutions, monkeypatch
):
    cached_solutions("house")
    stored(*ANN_AND_BOB)
    reviewed, review = [], review_module.review
    monkeypatch.setattr(
        review_module, "review", lambda *what: reviewed.append(what) or review(*what)
    )
    wins = sum(game.places[0] == 1 for game in ANN_AND_BOB)
    for _ in range(2):
        async with playing() as ann:
            await ann.press("r", "right", "right")
            await ann.until(lambda: "Working it out" not in ann.text)
            assert f"{wins} of 3" in ann.line_with("Wins")
            assert f"{wins}-0-{3 - wins}" in ann.text
            assert ann.text.count("┤") == 4
            assert len(reviewed) == 3


async def test_renaming_merges_a_typo_and_reaches_the_setup_screen():
    stored(finished_game(players="Ann"), finished_game(players="Anm"))
    async with playing(players=(Player("Anm"),)) as ann:
        await ann.press("r", "right", "right", "n", "backspace", "n", "enter")
        assert "Merge Anm into Ann?" in ann.text
        await ann.press("enter")
        assert ann.app.statistics.people() == ["Anm", "Ann"]
        await ann.press("n", "backspace", "n", "enter", "y")
        assert ann.app.statistics.people() == ["Ann"]
        assert "Anm" not in ann.text
        await ann.press("escape", "enter")
        assert ann.game.player.name == "Ann"


async def test_the_faces_rolled_are_counted():
    game = new_game().roll()
    stored(game)
    async with playing() as ann:
        await ann.press("r", "left")
        counts = [int(line.split()[1]) for line in ann.lines[4:16:2]]
        assert counts == [game.dice.count(face) for face in range(1, 7)]


async def test_a_refused_name_stays_in_the_dialog_to_be_corrected():
    stored(ANN_AND_BOB[0])
    async with playing() as ann:
        await ann.press("r", "right", "right", "n", "ctrl+u", "enter")
        assert "cannot be empty" in ann.text
        await ann.press(*"Bobo", "enter")
        assert ann.app.statistics.people() == ["Bob", "Bobo"]


async def test_two_who_played_each_other_are_not_merged():
    stored(ANN_AND_BOB[0])
    async with playing() as ann:
        await ann.press("r", "right", "right", "n", "ctrl+u", *"Bob", "enter", "y")
        assert "cannot be merged" in ann.text
        assert ann.app.statistics.people() == ["Ann", "Bob"]


async def test_the_default_player_can_be_given_a_name_for_good():
    stored(finished_game(players="Player 1"))
    async with playing() as ann:
        await ann.press("r", "right", "right", "n", "ctrl+u", *"Ann", "enter", "escape", "enter")
        assert ann.game.player.name == "Ann"


async def test_a_daily_result_stays_in_view_when_its_game_is_deleted():
    game = finished_game(players="Ζωή")
    stored(game, daily=date(2027, 1, 1))
    async with playing() as ann:
        await ann.press("r", "right", "x", "y", "right", "right")
        assert (ann.app.store.count(), "▸Ζωή" in ann.text) == (0, True)
        assert ann.line_with("2027-01-01").split()[1] == str(game.card.total)


async def test_the_chart_of_a_first_game_shows_it():
    stored(finished_game(), assisted=frozenset({0}))
    async with playing() as ann:
        await ann.press("r", "right", "right")
        assert ann.text.count("●") == 1
