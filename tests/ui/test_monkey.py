"""Random input over all screens: nothing may crash, and every game must stay legal."""

from random import Random

import pytest

from tests.games import finished_game, new_game, played
from tests.ui.driving import at, playing, stored
from yahtzee_tui.engine import RULE_SETS, Game
from yahtzee_tui.storage.settings import Pace

KEYS = [
    *"abcdefghijklmnoprstuvwxy123456Rρк&[/小",
    *["up", "down", "left", "right", "tab", "shift+tab", "home", "end", "pageup", "pagedown"],
    *["backspace", "delete", "f1", "plus", "ctrl+u", "ctrl+w"],
    *["space", "enter", "down", "escape"] * 3,
]
PASTES = ["[/b]", "\x1b[2J\x07", "Ζωή\n小明", "👨‍👩‍👧", "x" * 500, "\u202e\u0301", ""]
SIZES = [(80, 24), (80, 24), (81, 27), (100, 30), (120, 40), (200, 60), (119, 60), (79, 24), (2, 1)]
STEPS = 500


@pytest.mark.parametrize("seed", range(6))
async def test_monkey(seed, cached_solutions, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for rules in RULE_SETS:
        cached_solutions(rules)
    stored(finished_game(players="Ann,[/b]"), played(new_game("yatzy", real_dice=True), 3))
    dice = Random(seed)
    monkeypatch.setattr("yahtzee_tui.play.controller.fresh_seed", lambda: seed)
    start = played(new_game(players="Ann,bot:hard,Ζωή", seed=seed), 36)
    async with playing(at(start), animation=seed % 2 == 0, pace=Pace.INSTANT) as monkey:
        for step in range(STEPS):
            if step % 50 == 49:
                await wander(monkey, WAYS_IN[step // 50 % len(WAYS_IN)])
            await act(monkey, dice)
            assert not monkey.has_exited
        store = monkey.app.store
        games = [store.load(summary.id).record.game for summary in store.summaries()]
        assert len(games) == store.count()
        for game in games:
            assert Game.start(game.setup, game.moves) == game


# Chance alone seldom finds the deeper screens. These keys start from the results.
WAYS_IN = ["", "v", "v t", "s", "w r", "w r right", "w r right right", "w w", "w d", "u"]


async def wander(monkey, keys):
    await monkey.resize(80, 24)
    monkey.app.show_game(at(finished_game(players="Ann,bot:easy"))(monkey.app.store))
    for key in keys.split():
        await monkey.press(key)
        await monkey.until(lambda: monkey.app.tables.get(RULE_SETS["house"]))
    await monkey.settled()


async def act(monkey, dice):
    picture, luck = monkey.app.page.canvas.picture, dice.random()
    if luck < 0.02 or not monkey.app.page.fits:
        await monkey.resize(*dice.choice(SIZES))
    elif luck < 0.05:
        await monkey.paste(dice.choice(PASTES))
    elif luck < 0.4:
        spots = ((dice.randrange(picture.width), dice.randrange(picture.height)) for _ in range(20))
        x, y = max(spots, key=lambda spot: picture.action_at(*spot) not in {"", "app.quit"})
        if picture.action_at(x, y) != "app.quit":
            await monkey.click_at(x, y)
    else:
        await monkey.press(*dice.choices(KEYS, k=dice.choice([1, 1, 3])))
