import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games import dice, finished_game, new_game, played, scripted
from yahtzee_tui.engine import (
    RULE_SETS,
    UPPER_BOXES,
    Game,
    IllegalMove,
    Keep,
    Roll,
)
from yahtzee_tui.engine.amendments import rewound, undone

FRESH = new_game()
ROLLED = FRESH.apply(Roll(frozenset(), dice("12345")))
THIRD = FRESH.roll().roll().roll()
OVER = finished_game()


def wild_game(key, seats, seed):
    """Every state of a game of random moves, in which five alike are common."""
    chance = random.Random(seed)
    states = [new_game(key, list("ABCDEF")[:seats], seed)]
    while not (game := states[-1]).finished:
        if game.dice and (not game.rolls_left or chance.random() < 0.5):
            states.append(game.enter(chance.choice(list(game.card.legal_points(game.dice)))))
        elif chance.random() < 0.3:
            states.append(game.apply(Roll(frozenset(), (chance.randint(1, 6),) * 5)))
        else:
            states.append(game.roll(chance.sample(range(5), chance.randrange(5) * bool(game.dice))))
    return states


wild_games = st.builds(
    wild_game, st.sampled_from(list(RULE_SETS)), st.integers(1, 6), st.integers()
)


@settings(max_examples=40)
@given(wild_games)
def test_any_whole_game_adds_up(states):
    game = states[-1]
    seats = range(len(game.players))
    order = [(number + 1, seat) for number in range(len(game.rules.boxes)) for seat in seats]
    assert [(turn.round, turn.seat) for turn in game.turns] == order
    for seat, card in enumerate(game.cards):
        turns = [turn for turn in game.turns if turn.seat == seat]
        assert card.filled == {turn.box: turn.points for turn in turns}
        assert not card.open_boxes
        assert card.total == sum(t.points + t.yahtzee_bonus + t.upper_bonus for t in turns)
        assert card.upper_sum == sum(turn.points for turn in turns if turn.box in UPPER_BOXES)
        assert card.proven_yahtzees <= card.yahtzees == sum(len(set(t.dice)) == 1 for t in turns)
        if game.rules.key == "house":
            assert card.yahtzee_bonus == 100 * min(max(card.yahtzees - 1, 0), 3)
    assert max(state.rolls_made for state in states) <= 3
    assert game.winners


@settings(max_examples=25)
@given(wild_games)
def test_the_moves_are_the_whole_game(states):
    game = states[-1]
    assert Game.start(game.setup, game.moves) == game
    assert [rewound(game, count) for count in range(len(states))] == states


@pytest.mark.parametrize(
    ("game", "move", "error"),
    [
        (FRESH, lambda game: game.enter("ones"), "Roll the dice first."),
        (FRESH, lambda game: game.roll({0}), "Roll the dice first."),
        (FRESH, lambda game: game.play(Keep(())), "Roll the dice first."),
        (FRESH, lambda game: game.position, "Roll the dice first."),
        (FRESH, undone, "There is no entry to undo."),
        (
            FRESH,
            lambda game: game.apply(Roll(frozenset(), dice("1234"))),
            "A roll is five dice from 1 to 6.",
        ),
        (
            FRESH,
            lambda game: game.apply(Roll(frozenset(), dice("12347"))),
            "A roll is five dice from 1 to 6.",
        ),
        (
            FRESH,
            lambda game: game.apply(Roll(frozenset(), (True,) * 5)),
            "A roll is five dice from 1 to 6.",
        ),
        (
            FRESH,
            lambda game: game.card.enter("chance", dice("77777")),
            "A roll is five dice from 1 to 6.",
        ),
        (
            ROLLED,
            lambda game: game.roll(range(5)),
            "All five dice are held: release one to roll, or pick a box.",
        ),
        (ROLLED, lambda game: game.roll({5}), "The kept dice are not the dice on the table."),
        (ROLLED, lambda game: game.roll({-1}), "The kept dice are not the dice on the table."),
        (
            ROLLED,
            lambda game: game.play(Keep((1, 1))),
            "The kept dice are not the dice on the table.",
        ),
        (
            ROLLED,
            lambda game: game.apply(Roll(frozenset({0}), dice("66666"))),
            "The kept dice are not the dice on the table.",
        ),
        (ROLLED, lambda game: game.enter("one-pair"), "These rules have no such box."),
        (ROLLED, lambda game: game.enter("sevens"), "These rules have no such box."),
        (THIRD, Game.roll, "No rolls are left: pick a box."),
        (ROLLED.enter("ones").roll(), lambda game: game.enter("ones"), "Ones is already filled."),
        (ROLLED.enter("ones").roll(), undone, "Too late to undo: the dice have been rolled since."),
        (played(new_game(players="bot:easy"), 2), undone, "There is no entry to undo."),
        (new_game(real_dice=True).roll(), Game.roll, "No rolls are left: pick a box."),
        (OVER, Game.roll, "The game is over."),
        (OVER, lambda game: game.enter("ones"), "The game is over."),
    ],
)
def test_an_illegal_move_is_refused_and_changes_nothing(game, move, error):
    before = Game.start(game.setup, game.moves)
    with pytest.raises(IllegalMove, match=error):
        move(game)
    assert game == before


def test_a_box_given_by_its_key_is_recorded_as_a_box():
    game = ROLLED.enter("chance")
    assert game.moves[-1].box is game.turns[-1].box is next(iter(game.card.filled)) == "chance"


def test_a_finished_game_has_no_roll_counter():
    assert (OVER.rolls_left, OVER.dice, OVER.round) == (0, (), 13)


def test_equal_totals_share_the_place():
    game = new_game("house", "Ann,Bob,Cy")
    for box in game.rules.boxes:
        assert not game.winners
        game = scripted(game, f"23456:{box} 11223:{box} 65432:{box}")
    assert game.places == (1, 3, 1)
    assert [player.name for player in game.winners] == ["Ann", "Cy"]


@pytest.mark.parametrize("key", RULE_SETS)
@pytest.mark.parametrize("faces", ["12346", "44444"])
def test_the_last_open_box_can_always_be_taken(key, faces):
    for last in RULE_SETS[key].boxes:
        others = " ".join(f"12356:{box}" for box in RULE_SETS[key].boxes if box != last)
        assert scripted(new_game(key), f"{others} {faces}:{last}").finished


def test_undo_takes_back_the_computers_turns_but_not_a_persons_roll():
    before = new_game(players="Ann,bot:easy,bot:medium").roll().roll({1})
    entered = before.enter("chance")
    assert undone(played(entered, 1).roll()) == undone(played(entered, 2)) == before
    assert played(before.enter("ones"), 2).cards[1:] == played(entered, 2).cards[1:]


def test_a_game_without_its_seed_replays_but_cannot_roll():
    setup = replace(OVER.setup, seed=None)
    assert Game.start(setup, OVER.moves).cards == OVER.cards
    with pytest.raises(ValueError, match="seed"):
        Game.start(setup).roll()
