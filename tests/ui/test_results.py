"""The results, and the way on from them."""

from tests.games import finished_game, new_game, played
from tests.ui.driving import at, playing, stored
from yahtzee_tui.engine import End, Leave, Player, Series
from yahtzee_tui.play.actions import CallLastRound
from yahtzee_tui.play.daily import daily_record, today


async def test_spare_keys_from_the_last_turn_do_nothing_and_undo_goes_back():
    async with playing(at(played(new_game(players="Ann,Bob"), 25))) as hands:
        await hands.press("space", "down", "enter", "enter", "space")
        assert hands.screen == "Results"
        (winner,) = hands.game.winners
        assert f"{winner.name} wins with" in hands.text
        await hands.press("u")
        assert hands.screen == "Board"


async def test_a_record_needs_an_earlier_game_to_beat():
    worse, better = sorted(
        (finished_game(seed=seed) for seed in range(2)), key=lambda game: game.card.total
    )
    async with playing(at(worse)) as hands:
        assert "★" not in hands.text
    async with playing(at(better)) as hands:
        assert "★ New record!" in hands.text


async def test_a_best_that_is_only_ones_own_is_called_that():
    games = sorted(
        (finished_game(seed=seed) for seed in range(3)), key=lambda game: game.card.total
    )
    best_seed = games[2].setup.seed
    stored(games[0], finished_game(players="Bob", seed=best_seed))
    async with playing(at(games[1])) as hands:
        assert "★ Personal best!" in hands.text


async def test_a_series_is_tallied_and_the_next_game_has_another_starter():
    game = finished_game(players="Ann,Bob")
    async with playing(at(game, series=Series("evening", 3))) as hands:
        assert f"1 win · {game.cards[0].total}" in hands.line_with("1.  Ann")
        await hands.click("Next game")
        assert "Bob to play" in hands.lines[0]
        assert "Game 2 of 3" in hands.lines[0]
    async with playing(at(game, series=Series("evening", 3).after(game))) as hands:
        assert "Ann takes the series!" in hands.text


async def test_those_who_left_and_an_early_end_are_not_ranked():
    begun = played(new_game(players="Ann,Bob"), 4)
    async with playing(at(played(begun.apply(Leave(0))))) as hands:
        assert "Ann" in hands.line_with("has left")
        assert ".  Ann" not in hands.text
        assert "1.  Bob" in hands.text
    async with playing(at(begun.apply(End()))) as hands:
        assert "The game was ended early, with no winner." in hands.text
        assert "luck or skill" not in hands.text
        assert not hands.app.screen.query_one("Digits").display
        assert "1." not in hands.text


async def test_the_daily_strength_is_told_only_once_undo_is_closed(cached_solutions):
    cached_solutions("house")
    async with playing(at(played(daily_record("Ann", today()).game), daily=today())) as hands:
        await hands.until_shown("on the same dice")
        assert ", strength" not in hands.text
        assert "Streak: 1 day." in hands.text

        await hands.press("y", "u")
        assert hands.screen == "Results"
        assert ", strength" in hands.line_with("Streak")
        assert list(hands.app.exit_lines.values()) == [hands.app.clipboard]
        assert ", strength" in hands.app.clipboard


async def test_a_short_game_with_a_head_start_and_the_games_before_it(cached_solutions):
    cached_solutions("house")
    first = finished_game(players=[Player("Ann", head_start=200), "Bob"])
    async with playing(at(first)) as hands:
        assert "head start 200" in hands.line_with("1.  Ann")
        assert "f games" not in hands.lines[-1]
        await hands.press("w")
        hands.app.call_later(hands.controller.send, CallLastRound())
        await hands.until_shown("Round 1 is the last")
        await hands.finish()
        assert "2 wins" in hands.line_with("1.  Ann")
        await hands.press("f", "down", "enter")
        await hands.until(lambda: hands.screen == "Scorecard")
        await hands.settled()
        assert hands.line_with("Total").split()[1:] == [str(card.total) for card in first.cards]
        await hands.press("v")
        assert hands.screen == "Review"
