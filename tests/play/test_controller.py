import random
from contextlib import suppress

import pytest

from tests.games import dice, greedy, new_game, played, seats, store_game
from yahtzee_tui.engine import DEFAULT_RULES, RULE_SETS, Box, Keep, errors
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.storage.statistics import Statistics


@pytest.fixture
def start(store):
    def start(players="Ann", rules=DEFAULT_RULES, seed=1, real_dice=False):
        return Controller.new(store, rules, seats(players), seed=seed, real_dice=real_dice)

    return start


@pytest.fixture
def reopened(store):
    def reopened(controller):
        store.database.close()
        return Controller.resume(store, controller.saved.id)

    return reopened


@pytest.fixture
def last_turn(store):
    """A ranked game with its last dice on the table."""
    return Controller.resume(store, store_game(store, played(new_game(), 12).roll()).id)


def refused(controller, error, intent, *arguments):
    before = controller.record, controller.saved
    with pytest.raises(error):
        intent(*arguments)
    return (controller.record, controller.saved) == before


def let_computers_play(controller):
    while controller.computers_turn:
        controller.computer_step(greedy)


def take_typed_turn(controller, faces, box):
    for face in dice(faces):
        controller.type_face(face)
    controller.enter(box)
    let_computers_play(controller)


def test_a_game_is_stored_with_its_first_move_and_destroys_no_other(start, store):
    first, second = start(), start()
    start(real_dice=True).erase_face()
    assert store.count() == 0
    first.roll()
    second.roll()
    assert store.count(unfinished_only=True) == 2


def test_holds_stay_until_they_are_released_or_the_turn_ends(start):
    controller = start()
    assert refused(controller, errors.NotRolled, controller.toggle_hold, 0)
    controller.roll()
    first = controller.faces
    assert refused(controller, errors.BadHold, controller.toggle_hold, 5)
    for position in range(5):
        controller.toggle_hold(position)
    assert refused(controller, errors.AllHeld, controller.roll)
    controller.toggle_hold(4)
    controller.roll()
    assert (controller.held, controller.faces[:4]) == ({0, 1, 2, 3}, first[:4])
    controller.roll()
    assert refused(controller, errors.NoRollsLeft, controller.toggle_hold, 0)
    controller.enter(Box.CHANCE)
    assert (controller.held, controller.faces) == (set(), (0,) * 5)
    assert refused(controller, errors.NotRolled, controller.enter, Box.ONES)


def test_resuming_gives_the_same_dice_and_no_fourth_roll(start, reopened):
    steady, restless = start(), start()
    for intent in (Controller.roll, lambda c: c.toggle_hold(2), Controller.roll, Controller.roll):
        intent(steady)
        intent(restless)
        restless = reopened(restless)
        assert (restless.game, restless.held) == (steady.game, steady.held)
    assert refused(restless, errors.NoRollsLeft, restless.roll)


def test_undo_brings_back_the_dice_and_holds_from_before_the_computers_turns(start, reopened):
    controller = start("Ann,bot:easy,bot:medium")
    assert refused(controller, errors.NothingToUndo, controller.undo)
    controller.roll()
    controller.toggle_hold(3)
    before = controller.game
    controller.enter(Box.CHANCE)
    let_computers_play(controller)
    computers = controller.game.cards[1:]

    controller = reopened(controller)
    controller.undo()
    assert (controller.game, controller.held) == (before, {3})
    controller.enter(Box.ONES)
    let_computers_play(controller)
    assert controller.game.cards[1:] == computers
    controller.roll()
    assert refused(controller, errors.RolledSince, controller.undo)


def test_the_last_entry_undone_and_made_again_stands_once(last_turn, store):
    def high_scores():
        return [score.total for score in Statistics(store.database).high_scores(DEFAULT_RULES, 9)]

    (box,) = last_turn.game.card.open_boxes
    last_turn.enter(box)
    assert refused(last_turn, errors.GameOver, last_turn.roll)
    last_turn.undo()
    assert high_scores() == []
    last_turn.enter(box)
    last_turn.mark_assisted()  # too late to have helped
    assert high_scores() == [last_turn.game.card.total]


def test_the_review_closes_undo_but_does_not_change_the_date(last_turn, reopened):
    last_turn.enter(*last_turn.game.card.open_boxes)
    ended = last_turn.record.played
    last_turn.mark_reviewed()
    controller = reopened(last_turn)
    assert refused(controller, errors.UndoClosed, controller.undo)
    assert controller.record.played == ended


def test_the_assisted_mark_survives_undo_and_resuming(start, reopened):
    controller = start("Ann,Bob")
    controller.roll()
    controller.enter(Box.CHANCE)
    controller.roll()
    controller.mark_assisted()
    controller.enter(Box.CHANCE)
    controller.undo()
    assert reopened(controller).record.assisted == {1}


def test_a_rematch_has_the_same_table_and_fresh_dice(start):
    controller = start("Ann,bot:easy", RULE_SETS["yacht"], real_dice=True)
    old, new = controller.game.setup, (rematch := controller.rematch()).game.setup
    assert (new.rules, new.players, new.real_dice) == (old.rules, old.players, True)
    assert new.seed != old.seed
    assert (controller.record.seed_chosen, rematch.record.seed_chosen) == (True, False)


def test_a_computers_turn_shows_one_thing_at_a_time(start, reopened):
    controller = start("bot:easy,Ann")
    controller.computer_step(greedy)
    kept = controller.faces[0]
    seen = []
    for choice in (Keep((kept,)), Keep((kept,)), Keep(()), Keep(())):
        controller = reopened(controller)
        controller.computer_step(lambda position, choice=choice: choice)
        seen.append((controller.game.rolls_made, controller.held))
    assert seen == [(1, {0}), (2, {0}), (2, set()), (3, set())]
    for intent in (controller.roll, controller.erase_face, lambda: controller.enter(Box.ONES)):
        assert refused(controller, errors.ComputersTurn, intent)
    controller.computer_step(greedy)
    controller.computer_step(greedy)  # a late step must not roll for Ann
    assert (controller.game.player.name, controller.game.dice) == ("Ann", ())


def test_a_table_of_computers_plays_to_its_end(start, reopened):
    controller = start("bot:easy,bot:hard")
    let_computers_play(controller)
    assert reopened(controller).game.cards == played(new_game(players="A,B")).cards


def test_real_dice_are_typed_corrected_and_entered(start, reopened):
    controller = start(real_dice=True)
    for face in (1, 2, 3, 3):
        controller.type_face(face)
    for intent in (controller.roll, lambda: controller.enter(Box.ONES)):
        assert refused(controller, errors.DiceNotTyped, intent)
    controller.erase_face()
    controller.erase_face(0)
    controller = reopened(controller)
    assert controller.faces == (0, 2, 3, 0, 0)
    for face in (6, 4, 5):
        controller.type_face(face)
    assert controller.position.dice == (6, 2, 3, 4, 5)
    assert refused(controller, errors.AllTyped, controller.type_face, 1)
    assert refused(controller, errors.NoRollsLeft, controller.toggle_hold, 1)
    assert refused(controller, errors.NoSuchBox, controller.enter, Box.ONE_PAIR)
    controller.enter(Box.LARGE_STRAIGHT)
    assert (controller.game.card.total, controller.faces) == (40, (0,) * 5)


def test_only_real_dice_are_typed_and_only_with_real_faces(start):
    real, rolled = start(real_dice=True), start()
    assert refused(rolled, errors.BadDice, rolled.type_face, 1)
    for intent, value in [(real.type_face, 7), (real.erase_face, 5), (real.type_all, (1, 2))]:
        assert refused(real, errors.BadDice, intent, value)


def test_real_dice_undo_many_turns_and_remember_them(start, reopened):
    controller = start("Ann,bot:easy,Bob", real_dice=True)
    turns = [("11123", Box.ONES), ("22234", Box.TWOS), ("66666", Box.YAHTZEE), ("12345", Box.ONES)]
    for turn in turns:
        take_typed_turn(controller, *turn)
    cards = controller.game.cards
    controller.type_face(4)
    for faces, box in reversed(turns):
        controller.undo()
        assert (controller.faces, controller.taken_back) == (dice(faces), (dice(faces), box))
    assert refused(controller, errors.NothingToUndo, controller.undo)

    controller = reopened(controller)
    controller.erase_face()
    take_typed_turn(controller, "1", Box.ONES)
    for faces, box in turns[1:]:
        assert controller.taken_back == (dice(faces), box)
        take_typed_turn(controller, faces, box)
    assert controller.taken_back is None
    assert controller.game.cards[0].total == cards[0].total + 1
    assert controller.game.cards[1:] == cards[1:]


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("key", ["house", "yatzy"])
def test_whatever_is_tried_the_stored_game_is_the_one_on_screen(start, store, key, real_dice):
    chance = random.Random(1)
    controller = start("Ann,bot:easy", RULE_SETS[key], real_dice=real_dice)
    intents = [controller.roll, controller.erase_face, controller.mark_assisted, controller.undo]
    intents += [lambda: controller.toggle_hold(chance.randint(-1, 5))]
    intents += [lambda: controller.type_face(chance.randint(0, 7))] * 8
    intents += [lambda: controller.enter(chance.choice(list(Box)))] * 8
    intents += [lambda: controller.computer_step(greedy)] * 8
    for _ in range(400):
        before = controller.saved
        with suppress(errors.IllegalMove):
            chance.choice(intents)()
        if controller.saved is not before:
            assert store.load(1).record == controller.record
    assert len(controller.game.turns) > 4
