"""From the first roll to the results: by keys, by mouse, in every window, and at random."""

import random

import pytest

from tests.games import new_game, played, scripted
from tests.ui.driving import NARROW, NORMAL, at, fresh, playing
from yahtzee_tui.engine import Series
from yahtzee_tui.views.words import box_label

LONG_NAMES = "Κωνσταντίνος Παππάς,Κωνσταντίνα Παππά,Wolfeschlegelsteinha,Μάριος,Ζωή,Νίκος"


async def test_a_game_by_keys_alone_in_the_smallest_window():
    async with playing(fresh("Ann,bot:easy", "yatzy"), NARROW) as hands:
        await hands.finish()
        assert "wins with" in hands.text
        assert hands.app.store.load(hands.controller.game_id).record.game.finished


async def test_a_game_by_mouse_alone():
    async with playing(fresh()) as hands:
        while not hands.game.finished:
            await hands.click("Roll 5 dice")
            await hands.click("●")
            await hands.click("Roll 4 dice")
            box = next(iter(hands.game.card.legal_points(hands.game.dice)))
            await hands.click(box_label(hands.game.rules, box), below=hands.find("Upper")[1])
        await hands.click("Play again")
        assert "Round 1/13" in hands.text


@pytest.mark.parametrize("language", ["en", "el"])
@pytest.mark.parametrize("size", [NARROW, NORMAL, (120, 36)], ids=str)
async def test_no_text_is_cut_off(size, language, cached_solutions):
    cached_solutions("house")
    late = played(new_game(players=LONG_NAMES), 6 * 13 - 1)
    real = scripted(new_game(players="Ann,Bob", real_dice=True), "44444:yahtzee 44412:fours")
    tours = {
        at(late, series=Series("evening", 3)): [
            "u",
            "space 1",
            "down",
            "s",
            "escape enter",
        ],
        at(real): ["", "g 1 enter", "escape i", "escape 4 4 4 4 4", "t", "escape x enter"],
    }
    for game, steps in tours.items():
        async with playing(game, size, language=language) as hands:
            for keys in steps:
                await hands.press(*keys.split())
                assert hands.cut_off() == [], hands.text


@pytest.mark.parametrize("real_dice", [False, True])
async def test_random_input_breaks_nothing_and_loses_no_move(real_dice, cached_solutions):
    cached_solutions("house")
    chance = random.Random(real_dice)
    keys = [*"123456abcdefghijklmostuxy0n", *["space", "enter", "down", "left", "tab"] * 4]
    game = fresh("Ann,[/],bot:easy", real_dice=real_dice)
    async with playing(game, animation=True, chances=True) as hands:
        for _burst in range(16):
            if hands.screen not in {"Board", "Results"} and chance.random() < 0.5:
                await hands.press("escape")
            await hands.press(*chance.choices(keys, k=8))
            width, height = hands.app.size
            if hands.screen == "Board":
                await hands.click_at(chance.randrange(width), chance.randrange(7, height - 1))
            if chance.random() < 0.15:
                await hands.resize(*chance.choice([NARROW, NORMAL, (120, 36)]))
        game = hands.app.controller.table.record.game
        assert game.turns
        stored = hands.app.store.load(hands.app.controller.game_id).record.game
        assert stored.moves[: len(game.moves)] == game.moves
