from datetime import UTC, date, datetime

import pytest

from tests.games import finished_game, new_game, played, scripted
from tests.ui.driving import at, playing, stored
from yahtzee_tui.engine import RULE_SETS
from yahtzee_tui.play.controller import Controller


def last_turn(players="Ann"):
    game = new_game(players=players)
    return played(game, 13 * len(game.players) - 1).roll()


def daily(store):
    return Controller.daily(store, "Ann")


async def test_equal_totals_share_the_win():
    boxes = RULE_SETS["house"].boxes
    turns = " ".join(f"23456:{box} 11234:{box} 23456:{box}" for box in boxes)
    async with playing(at(scripted(new_game(players="Ann,Bob,Cy"), turns))) as ann:
        assert "Ann and Cy share the win with 110 points!" in ann.text
        assert [ann.find(place)[1] for place in ("=1. Ann", "=1. Cy", " 3. Bob")] == [4, 5, 6]
        assert "Roll" not in ann.text


async def test_spare_keys_and_clicks_from_the_last_turn_do_nothing():
    async with playing(at(last_turn())) as ann:
        (box,) = ann.game.card.open_boxes
        await ann.click("+", below=12, times=2)
        await ann.press("space", "enter", "r", *"abcdefghijklmno")
        assert (ann.screen, ann.game.turns[-1].box) == ("Results", box)
        await ann.press("tab", "enter")
        assert (ann.screen, ann.game.moves) == ("Board", ())


async def test_a_rematch_has_the_same_table_and_fresh_dice():
    game = finished_game("yacht", "Ann,Bob")
    async with playing(at(game, seed_chosen=True)) as ann:
        await ann.press("p")
        assert (ann.game.players, ann.game.rules) == (game.players, game.rules)
        assert ann.game.setup.seed != game.setup.seed


async def test_undo_works_from_the_results_until_the_review_is_opened(cached_solutions):
    cached_solutions("house")
    async with playing(at(finished_game())) as ann:
        await ann.press("u")
        assert (ann.screen, ann.game.finished) == ("Board", False)
        await ann.press("down", "enter", "v", "escape", "u")
        assert "this game is final" in ann.text
        assert len(ann.app.statistics.high_scores(ann.game.rules, 10)) == 1


@pytest.mark.parametrize(
    ("mine", "bobs", "remark"),
    [(3, 2, "New record!"), (2, 3, "Personal best!"), (0, 3, "")],
)
async def test_a_record_is_announced(mine, bobs, remark):
    seeds = sorted(range(4), key=lambda seed: finished_game(seed=seed).card.total)
    stored(finished_game(seed=seeds[1]), finished_game(players="Bob", seed=seeds[bobs]))
    async with playing(at(finished_game(seed=seeds[mine]))) as ann:
        assert ann.line_with("1. Ann").partition("★")[2].strip() == remark


async def test_the_daily_result_is_copied_and_kept_for_the_exit(cached_solutions, monkeypatch):
    monkeypatch.setattr("yahtzee_tui.play.daily.now", lambda: datetime(2027, 1, 1, tzinfo=UTC))
    cached_solutions("house")
    async with playing(daily) as ann:
        await ann.finish()
        await ann.until_shown("strength")
        assert "Streak: 1 day." in ann.text
        await ann.press("y")
        line = ann.app.clipboard
        assert line.startswith(f"Daily Yahtzee 2027-01-01: {ann.game.card.total} points, strength ")
        assert list(ann.app.parting_words.values()) == [line]

        ann.app.show_game(daily(ann.app.store))
        await ann.until_shown("A replay")
        await ann.finish()
        assert "Only the first attempt is ranked." in " ".join(ann.text.split())


async def test_the_daily_line_has_the_strength_that_the_review_shows(cached_solutions):
    cached_solutions("house")
    game = finished_game(seed=5)  # rounding before or after the subtraction differs by one
    async with playing(at(game, daily=date(2027, 1, 1))) as ann:
        await ann.until_shown("strength")
        await ann.press("y", "v")
        await ann.until_shown("Playing strength")
        assert ann.line_with("Playing strength").split()[-1] == ann.app.clipboard.split()[-1]
