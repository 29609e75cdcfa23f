import asyncio
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from tests.games import new_game, played, store_game
from tests.play.sitting import (
    computers_play,
    do,
    game_of,
    refused,
    start,
    take_turns,
)
from yahtzee_tui.coach import bots
from yahtzee_tui.engine import (
    DEFAULT_RULES,
    Keep,
)
from yahtzee_tui.engine.record import Record
from yahtzee_tui.play import effects
from yahtzee_tui.play.actions import (
    Enter,
    Hurry,
    RollDice,
    SeeReview,
    SeeTip,
    Start,
    ToggleHold,
    Undo,
    Write,
)
from yahtzee_tui.storage.settings import Pace
from yahtzee_tui.storage.statistics import Statistics

ROLL = RollDice()


@pytest.fixture
def last_turn(games):
    """A ranked game with its last dice rolled."""
    return games.by_id(store_game(games.store, played(new_game(), 12).roll()).id)


def test_a_whole_game_of_people_and_computers_needs_no_textual():
    script = """
import asyncio, sys
from tests.play.sitting import computers_play, start, take_turns
from yahtzee_tui.play.games import Games
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.games import GameStore
from yahtzee_tui.storage.settings import Pace

async def play():
    games = Games(GameStore(Database()), Pace.INSTANT)
    controller = start(games, "bot:easy,Ann,bot:expert,Bob", "yacht")
    while not (await computers_play(controller)).finished:
        take_turns(controller)
    print(len(games.store.load(1).record.game.turns), "textual" in sys.modules)

asyncio.run(play())
"""
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root) == b"48 False\n"


def test_a_view_has_no_seed_and_shows_only_what_is_stored(games):
    controller, seen = start(games, seed=7), []
    controller.watch(
        lambda _event: seen.append((controller.table.record, games.store.load(1).record))
    )
    do(controller, ROLL, ToggleHold(1), ROLL, Enter("chance"))
    assert len(seen) == 4
    for shown, stored in seen:
        assert stored.game.setup.seed == 7
        assert shown == replace(stored, game=stored.game.with_seed(None))


def test_a_game_is_stored_with_its_first_move_and_destroys_no_other(games):
    first, second = start(games), start(games)
    assert games.store.count() == 0
    do(first, ROLL)
    do(second, ROLL)
    assert games.store.count(unfinished_only=True) == 2


def test_holds_stay_until_they_are_released_or_the_turn_ends(games):
    controller = start(games)
    assert refused(controller, ToggleHold(0), "Roll the dice first.")
    first = do(controller, ROLL).dice
    assert refused(controller, ToggleHold(5), "five dice")
    do(controller, *map(ToggleHold, range(5)))
    assert refused(controller, ROLL, "All five dice are held: release one to roll, or pick a box.")
    do(controller, ToggleHold(4), ROLL)
    assert (controller.table.record.draft.held, effects.faces(controller.table.record)[:4]) == (
        {0, 1, 2, 3},
        first[:4],
    )
    do(controller, ROLL)
    assert refused(controller, ToggleHold(0), "No rolls are left: pick a box.")
    do(controller, Enter("chance"))
    assert (controller.table.record.draft.held, effects.faces(controller.table.record)) == (
        set(),
        (0,) * 5,
    )
    assert refused(controller, Enter("ones"), "Roll the dice first.")
    assert refused(controller, Write(0, "ones", points=5), "not one of real dice")


def test_resuming_gives_the_same_dice_and_no_fourth_roll(games, window):
    steady, restless = start(games), start(games)
    for action in (ROLL, ToggleHold(2), ROLL, ROLL):
        do(steady, action)
        do(restless, action)
        restless = window().by_id(restless.game_id)
        assert (game_of(restless), restless.table.record.draft.held) == (
            game_of(steady),
            steady.table.record.draft.held,
        )
    assert refused(restless, ROLL, "No rolls are left: pick a box.")


async def test_undo_brings_back_the_dice_and_holds_from_before_the_computers_turns(games, window):
    controller = start(games, "Ann,bot:easy,bot:medium")
    assert refused(controller, Undo(), "There is no entry to undo.")
    before = do(controller, ROLL, ToggleHold(3))
    do(controller, Enter("chance"))
    assert refused(controller, ROLL, "The computer is playing.")
    computers = (await computers_play(controller)).cards[1:]

    controller = window().by_id(1)
    assert (do(controller, Undo()), controller.table.record.draft.held) == (before, {3})
    do(controller, Enter("ones"))
    assert (await computers_play(controller)).cards[1:] == computers
    do(controller, ROLL)
    assert refused(controller, Undo(), "Too late to undo: the dice have been rolled since.")


def test_the_last_entry_undone_and_made_again_stands_once(last_turn, games):
    def high_scores():
        scores = Statistics(games.store.database).high_scores(DEFAULT_RULES, 9)
        return [score.total for score in scores]

    entry = Enter(*game_of(last_turn).card.open_boxes)
    assert refused(last_turn, SeeReview(), "This game is not finished: play it to its end first.")
    assert refused(last_turn, Start(), "This game is not finished: play it to its end first.")
    do(last_turn, entry)
    assert refused(last_turn, ROLL, "The game is over.")
    do(last_turn, Undo())
    assert high_scores() == []
    game = do(last_turn, entry)
    assert refused(last_turn, SeeTip(), "The game is over.")
    assert high_scores() == [game.card.total]


def test_the_review_closes_undo_but_does_not_change_the_date(last_turn, window):
    do(last_turn, Enter(*game_of(last_turn).card.open_boxes))
    ended = last_turn.table.record.played
    do(last_turn, SeeReview())
    controller = window().by_id(1)
    assert refused(controller, Undo(), "final")
    assert controller.table.record.played == ended


def test_the_assisted_mark_survives_undo_and_resuming(games, window):
    controller = start(games, "Ann,Bob", tips=True)
    take_turns(controller)
    do(controller, ROLL, SeeTip(), Enter("chance"), Undo())
    assert window().by_id(1).table.record.assisted == {1}


def test_a_computers_turn_shows_one_thing_at_a_time():
    record = effects.computer_step(Record(new_game(players="bot:easy,Ann")), Keep(()))
    kept, seen = Keep(record.game.dice[:1]), []
    for choice in (kept, kept, Keep(()), Keep(())):
        record = effects.computer_step(record, choice)
        seen.append((record.game.rolls_made, record.draft.held))
    assert seen == [(1, {0}), (2, {0}), (2, set()), (3, set())]


@pytest.mark.parametrize("interruption", ["undo", "pause"])
async def test_a_step_that_is_being_thought_about_holds_nobody_up_and_can_be_dropped(
    games, monkeypatch, interruption
):
    loop, thinking, go_on = asyncio.get_running_loop(), asyncio.Event(), threading.Event()

    def think_slowly(*_arguments):
        loop.call_soon_threadsafe(thinking.set)
        go_on.wait(60)
        return "chance"

    monkeypatch.setattr(bots, "choose", think_slowly)
    controller = start(games, "Ann,bot:easy")
    controller.start()
    take_turns(controller)
    await thinking.wait()
    if interruption == "undo":
        do(controller, Undo())
    else:
        controller.pause()
    left_as = controller.table.record
    go_on.set()
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
    assert controller.table.record == left_as


async def test_hurrying_lasts_up_to_the_next_persons_turn(games, monkeypatch):
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(0))
    controller = start(games, "bot:easy,bot:medium,Ann")
    games.pace = Pace.SLOW
    do(controller, Hurry())
    assert (await computers_play(controller)).player.name == "Ann"
    assert set(pauses) == {0}
    pauses.clear()
    take_turns(controller)
    await computers_play(controller)
    assert min(pauses) > 1
