from tests.games import dice
from tests.play.sitting import computers_play, do, game_of, refused, start, write
from yahtzee_tui.play import effects
from yahtzee_tui.play.actions import (
    Correct,
    Enter,
    EraseFace,
    Rename,
    RollDice,
    SeeReview,
    Start,
    ToggleHold,
    TypeFace,
    Undo,
    Write,
)


def fill(controller):
    for box in game_of(controller).rules.boxes:
        for seat in range(len(game_of(controller).seats)):
            do(controller, Write(seat, box, points=10 if box == "chance" else 0))


def totals(game):
    return [card.total for card in game.cards]


def test_faces_are_typed_corrected_and_entered(games, window):
    controller = start(games, real_dice=True)
    do(controller, *map(TypeFace, (1, 2, 3, 3)))
    for action in (RollDice(), Enter("ones")):
        assert refused(controller, action, "five faces first")
    do(controller, EraseFace(), EraseFace(0))
    controller = window().by_id(1)
    assert effects.faces(controller.table.record) == (0, 2, 3, 0, 0)
    do(controller, *map(TypeFace, (6, 4, 5)))
    for action in (TypeFace(1), ToggleHold(1), RollDice()):
        assert refused(controller, action, "All five dice are in")
    assert refused(controller, Enter("one-pair"), "These rules have no such box.")
    assert do(controller, Enter("large-straight")).card.total == 40
    assert effects.faces(controller.table.record) == (0,) * 5


def test_only_real_dice_are_typed_and_only_with_real_faces(games):
    real, rolled = start(games, real_dice=True), start(games)
    assert refused(rolled, TypeFace(1), "not one of real dice")
    for action in (TypeFace(7), EraseFace(5), Write(0, "ones", (1, 2))):
        assert refused(real, action, "A roll is five dice from 1 to 6.")


def test_points_stand_in_for_faces_even_half_typed_ones(games):
    controller = start(games, real_dice=True)
    game = do(controller, TypeFace(3), Write(0, "full-house", points=25))
    assert (game.card.total, effects.faces(controller.table.record)) == (25, (0,) * 5)
    assert refused(controller, Write(0, "twos", points=7), "only: 0, 2, 4, 6, 8, 10.")


def test_an_entry_out_of_turn_goes_to_its_own_column_and_leaves_the_turn_alone(games, window):
    controller = start(games, "Mum,Dad,Kid", real_dice=True)
    do(controller, TypeFace(4), Write(1, "threes", points=12))
    record = window().by_id(1).table.record
    assert (totals(record.game), record.game.player.name) == ([0, 12, 0], "Mum")
    assert effects.faces(record) == (4, 0, 0, 0, 0)
    assert write(controller, "4412:fours").player.name == "Kid"


def test_an_entry_is_moved_to_another_column_or_erased(games):
    controller = start(games, "Mum,Dad", real_dice=True)
    do(controller, Write(0, "threes", points=12), Write(1, "ones", points=3))
    assert refused(controller, Correct(0, "threes", Write(1, "ones", points=3)), "already filled")
    game = do(controller, Correct(0, "threes", Write(1, "threes", points=12)))
    assert (totals(game), game.player.name) == ([0, 15], "Mum")
    assert totals(do(controller, Correct(1, "ones"))) == [0, 12]


def test_undo_after_a_correction_takes_back_no_other_entry(games):
    controller = start(games, "Mum", real_dice=True)
    do(controller, Write(0, "large-straight", points=40), Write(0, "chance", points=22))
    do(controller, Correct(0, "large-straight", Write(0, "large-straight", points=0)))
    assert refused(controller, Undo(), "A correction is not undone")
    assert do(controller, Write(0, "ones", points=3), Undo()).card.total == 22


async def test_undo_takes_back_one_entry_and_no_computers_turn(games, window):
    controller = start(games, "Ann,bot:easy", real_dice=True)
    for turn in ("11123:ones", "22234:twos"):
        write(controller, turn)
        whole = await computers_play(controller)
    game = do(controller, Undo())
    assert (game.cards[0].total, game.cards[1]) == (3, whole.cards[1])
    assert effects.faces(controller.table.record) == dice("22234")
    assert refused(controller, Undo(), "one entry")
    assert window().by_id(1).table.record == controller.table.record


def test_a_correction_after_the_game_is_stored_and_keeps_the_date(games, window):
    controller = start(games, "Ann,Bob", real_dice=True)
    fill(controller)
    ended = controller.table.record.played
    do(controller, SeeReview(), Correct(1, "twos", Write(1, "twos", points=6)))
    record = window().by_id(1).table.record
    assert ([winner.name for winner in record.game.winners], record.played) == (["Bob"], ended)
    assert record.changed > ended


def test_a_correction_reaches_the_later_games_of_its_series(games, window):
    controller = start(games, "Ann,Bob", "yacht", real_dice=True, best_of=7)
    for _ in range(3):
        fill(controller)
        do(controller, Start())
    do(controller, Rename("2", "Rob"))
    do(games.by_id(1), Correct(1, "twos", Write(1, "twos", points=6)))
    tallies = window().to_continue().table.record.standing.tallies
    assert [(each.id, each.wins, each.points) for each in tallies] == [("2", 3, 36), ("1", 2, 30)]
