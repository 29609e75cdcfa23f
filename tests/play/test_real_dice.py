import pytest

from tests.games import dice
from tests.play.sitting import computers_play, do, refusals, refused, start, write
from yahtzee_tui.engine import ComeBack, Leave, Written
from yahtzee_tui.engine.series import Tally
from yahtzee_tui.play.intents import (
    Correct,
    Enter,
    EraseFace,
    PlayAgain,
    Rename,
    RollDice,
    SeeReview,
    ToggleHold,
    TypeDice,
    TypeFace,
    Undo,
)

TURNS = ["11123:ones", "22234:twos", "66666:yahtzee", "12345:ones"]


async def four_turns_undone(games, players):
    """The controller, and the game as it was."""
    controller = start(games, players, real_dice=True)
    for turn in TURNS:
        write(controller, turn)
        whole = await computers_play(controller)
    for turn in reversed(TURNS):
        do(controller, Undo())
        faces, box = turn.split(":")
        assert controller.view.faces == dice(faces)
        assert controller.view.record.taken_back == Written(box, dice(faces))
    return controller, whole


def test_faces_are_typed_corrected_and_entered(games, window):
    controller = start(games, real_dice=True)
    do(controller, *map(TypeFace, (1, 2, 3, 3)))
    for intent in (RollDice(), Enter("ones")):
        assert refused(controller, intent, "Type the five faces first, with the keys 1-6.")
    do(controller, EraseFace(), EraseFace(0))
    controller = window().by_id(1)
    assert controller.view.faces == (0, 2, 3, 0, 0)
    do(controller, *map(TypeFace, (6, 4, 5)))
    assert controller.view.position.dice == (6, 2, 3, 4, 5)
    assert refused(
        controller, TypeFace(1), "All five dice are in: pick a box, or correct them with Backspace."
    )
    assert refused(controller, ToggleHold(1), "No rolls are left: pick a box.")
    assert refused(controller, Enter("one-pair"), "These rules have no such box.")
    assert do(controller, Enter("large-straight")).card.total == 40
    assert controller.view.faces == (0,) * 5


def test_only_real_dice_are_typed_and_only_with_real_faces(games):
    real, rolled = start(games, real_dice=True), start(games)
    assert refused(rolled, TypeFace(1), "A roll is five dice from 1 to 6.")
    for intent in (TypeFace(7), EraseFace(5), TypeDice((1, 2))):
        assert refused(real, intent, "A roll is five dice from 1 to 6.")


def test_points_stand_in_for_faces_even_half_typed_ones(games):
    controller = start(games, real_dice=True)
    game = do(controller, TypeFace(3), Enter("full-house", 25))
    assert (game.card.total, game.turns[0].dice, controller.view.faces) == (25, (), (0,) * 5)
    assert refusals(controller, Enter("twos", 7)) == ["Twos can hold only: 0, 2, 4, 6, 8, 10."]
    assert not do(controller, Undo()).turns
    assert controller.view.record.taken_back == Written("full-house", points=25)


async def test_many_turns_are_undone_and_offered_again(games):
    controller, whole = await four_turns_undone(games, "Ann,bot:easy,Bob")
    assert refused(controller, Undo(), "There is no entry to undo.")
    write(controller, "11121:ones")
    for turn in TURNS[1:]:
        await computers_play(controller)
        assert controller.view.record.taken_back.dice == dice(turn[:5])
        write(controller, turn)
    game = controller.view.game
    assert controller.view.record.taken_back is None
    assert (game.cards[0].total, game.cards[1:]) == (whole.cards[0].total + 1, whole.cards[1:])


@pytest.mark.parametrize("players", ["Ann,Bob", "Ann,bot:easy,Bob"])
async def test_quitting_in_the_middle_of_that_brings_the_later_turns_back(games, window, players):
    _controller, whole = await four_turns_undone(games, players)
    assert (await computers_play(window().by_id(1))).moves == whole.moves


async def test_leaving_and_coming_back_in_the_middle_of_that_loses_no_turn(games, window):
    controller, whole = await four_turns_undone(games, "Ann,Bob")
    do(controller, Leave(0), ComeBack(0))
    assert window().by_id(1).view.game.cards == whole.cards


def test_a_single_undo_stays_undone(games, window):
    controller = start(games, real_dice=True)
    write(controller, TURNS[0])
    do(controller, Undo())
    assert window().by_id(1).view.record == controller.view.record


def test_a_correction_after_the_game_is_stored_and_keeps_the_date(games, window):
    controller = start(games, "Ann,Bob", real_dice=True)
    for box in controller.view.game.rules.boxes:
        do(controller, *[Enter(box, 10 if box == "chance" else 0)] * 2)
    ended = controller.view.record.played
    do(controller, SeeReview(), Correct(1, "twos", Written("twos", points=6)))
    record = window().by_id(1).view.record
    assert ([winner.name for winner in record.game.winners], record.played) == (["Bob"], ended)


def test_a_correction_reaches_the_later_games_of_its_series(games, window):
    controller = start(games, "Ann,Bob", "yacht", real_dice=True, best_of=7)
    for _ in range(3):
        for box in controller.view.game.rules.boxes:
            do(controller, *[Enter(box, 10 if box == "chance" else 0)] * 2)
        do(controller, PlayAgain())
    do(controller, Rename(1, "Rob"))
    do(games.by_id(1), Correct(1, "twos", Written("twos", points=6)), Rename(0, "Anna"))
    standing = window().to_continue().view.record.standing
    assert standing.tallies == (Tally("Rob", 3, 36), Tally("Ann", 2, 30))
