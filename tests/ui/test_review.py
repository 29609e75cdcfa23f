import re

import pytest

from tests.games import finished_game
from tests.ui.driving import LARGE, at, playing
from yahtzee_tui.coach.review import review
from yahtzee_tui.engine import Keep
from yahtzee_tui.engine.dice import positions_of
from yahtzee_tui.reports.commentary import cost_text, move_text
from yahtzee_tui.ui.widgets.card_rows import box_letter

GAME = finished_game(players="Ann,Bob", seed=3)


@pytest.fixture
def reviews(tables, cached_solutions):
    cached_solutions("house")
    return review(tables("house"), GAME)


async def open_review(ann):
    await ann.press("v")
    await ann.until_shown("Playing strength")


async def test_the_numbers_on_screen_add_up_for_each_player(reviews):
    async with playing(at(GAME)) as ann:
        await open_review(ann)
        for player, card in zip(GAME.players, GAME.cards, strict=True):
            await ann.click(player.name)
            par, sign, luck, mistakes = re.search(
                r"Par (\d+) (.) luck (\d+) − mistakes (\d+)", ann.text
            ).groups()
            assert int(par) + int(luck) * (1 if sign == "+" else -1) - int(mistakes) == card.total
            assert f"{player.name} scored {card.total}." in ann.text
            assert f"Playing strength {int(par) - int(mistakes)}" in ann.text
            assert [ann.text.count(mark) > 1 for mark in "▲▼"] == [True, True]


async def test_every_decision_can_be_stepped_through(reviews):
    async with playing(at(GAME)) as ann:
        await open_review(ann)
        for decision in reviews[0].decisions:
            assert move_text(decision.position, decision.made) in ann.line_with("Played")
            assert move_text(decision.position, decision.best) in ann.line_with("Best")
            assert ann.line_with("Total").split("Total")[1].split()[0] == str(
                decision.position.card.total
            )
            await ann.click("›")


async def test_one_key_goes_from_error_to_error(reviews):
    errors = [decision for decision in reviews[0].decisions[1:] if decision.severity]
    async with playing(at(GAME)) as ann:
        await open_review(ann)
        for error in errors:
            await ann.press("n")
            assert f"{error.severity.title()}: it cost {cost_text(error.cost)}" in ann.text


async def test_the_legend_and_the_list_of_errors_lead_to_their_decisions(reviews):
    worst, second = reviews[0].errors[:2]
    async with playing(at(GAME), size=LARGE) as ann:
        await open_review(ann)
        await ann.click("worst decision")
        assert f"it cost {cost_text(worst.cost)}" in ann.text
        await ann.click_at(20, ann.find("Cost")[1] + 2)
        assert f"it cost {cost_text(second.cost)}" in ann.text


async def test_try_again_hides_each_answer_until_a_move_and_changes_no_game(reviews):
    errors = reviews[0].errors
    async with playing(at(GAME)) as ann:
        await open_review(ann)
        saved = ann.app.store.load(1)
        await ann.press("t")
        for error in errors:
            assert f"Round {error.round}, " in ann.lines[0]
            assert "★" not in ann.text
            move = error.made if error is errors[0] else error.best
            if isinstance(move, Keep):
                held = positions_of(error.position.dice, move.faces)
                await ann.press(*(str(at + 1) for at in held), "space")
            else:
                await ann.press(box_letter(GAME.rules, move), "enter")
            verdict = f"it cost {cost_text(error.cost)}" if error is errors[0] else "The best move"
            assert verdict in ann.text
            assert f"★ {move_text(error.position, error.best)}" in ann.text
            await ann.press("enter")
        assert f"found this time: {len(errors) - 1} of {len(errors)}." in ann.text
        assert ann.app.store.load(1) == saved


async def test_a_double_click_on_roll_does_not_skip_the_answer(reviews):
    async with playing(at(GAME)) as ann:
        await open_review(ann)
        await ann.press("t")
        while "No rolls left" in ann.text:
            await ann.press("down", "enter", "enter")
        await ann.click("Roll 5 dice", times=2)
        assert "In the game:" in ann.text
