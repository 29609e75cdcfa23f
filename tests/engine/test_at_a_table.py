"""Writing out of turn, erasing, calling the last round, and head starts."""

from dataclasses import replace
from random import Random

import pytest

from tests.games import dice, finished_game, new_game, played
from tests.rule_sets import custom
from yahtzee_tui.engine import (
    BadInput,
    Game,
    IllegalMove,
    Join,
    LastRound,
    Leave,
    OutOfTurn,
    Player,
    Series,
    Written,
)
from yahtzee_tui.engine.amendments import erased, undone, with_player
from yahtzee_tui.engine.dice import HANDS

REAL = new_game(players="Ann,Bob,Cy", real_dice=True)
CHANCE = Written("chance", dice("12346"))


def test_a_turn_written_out_of_turn_leaves_the_others_theirs():
    game = REAL.write(2, CHANCE).write(2, Written("ones", points=3))
    assert [card.total for card in game.cards] == [0, 0, 19]
    assert (game.seat, game.round) == (0, 1)


def test_the_programs_dice_keep_to_the_turns():
    with pytest.raises(IllegalMove, match="not your turn"):
        new_game(players="Ann,Bob").apply(OutOfTurn(1))
    with pytest.raises(IllegalMove, match="Only real dice"):
        new_game().write(0, CHANCE)


@pytest.mark.parametrize(
    ("game", "seat", "reason"),
    [
        (REAL, 3, "no such player"),
        (REAL.write(1, CHANCE), 1, "already filled"),
        (REAL.apply(Leave(1)), 1, "no turn left"),
        (new_game(players="Ann,bot:easy", real_dice=True), 1, "Only real dice"),
    ],
)
def test_not_every_card_can_be_written_on(game, seat, reason):
    with pytest.raises(IllegalMove, match=reason):
        game.write(seat, CHANCE)


def test_undo_takes_back_one_entry_of_real_dice():
    game = REAL.write(0, CHANCE).write(2, CHANCE)
    assert undone(game).cards == REAL.write(0, CHANCE).cards


def test_erasing_a_yahtzee_takes_the_later_bonus_with_it():
    game = new_game("official", real_dice=True).enter("yahtzee", 50).enter("fives", 25)
    assert (game.card.total, erased(game, 0, "yahtzee").card.total) == (175, 25)


def test_a_cell_cannot_be_erased_from_under_a_fixed_order():
    rules = custom(order="down")
    game = new_game(rules, real_dice=True).enter("ones", 2).enter("twos", 4)
    with pytest.raises(IllegalMove, match="Ones is next"):
        erased(game, 0, "ones")
    assert erased(game, 0, "twos").card.filled == {"ones": 2}


def test_a_last_round_gives_everyone_as_many_turns_and_the_leader_wins():
    game = played(played(new_game(players="Ann,Bob,Cy"), 4).apply(LastRound(2)))
    assert (game.shortened, game.ended_early, game.rounds) == (True, False, 2)
    assert [len(card.filled) for card in game.cards] == [2, 2, 2]
    best = max(card.total for card in game.cards)
    assert game.winners == tuple(s.player for s in game.seats if s.card.total == best)
    assert not any(seat.own_work for seat in game.seats)


@pytest.mark.parametrize("last", [0, 1, 13, 14])
def test_a_last_round_is_neither_past_nor_the_last_anyway(last):
    with pytest.raises(IllegalMove):
        played(new_game(players="Ann,Bob"), 3).apply(LastRound(last))


def test_one_who_joins_after_the_call_plays_only_up_to_it():
    game = played(new_game(), 1).apply(LastRound(2)).apply(Join(Player("Bob")))
    assert [len(card.filled) for card in played(game).cards] == [2, 2]


def test_a_head_start_counts_for_the_win_and_the_series_but_is_no_score():
    plain = finished_game(players="Ann,Bob")
    last = plain.places.index(2)
    game = with_player(plain, last, replace(plain.players[last], head_start=200))
    assert game.winners == (game.players[last],)
    assert game.cards[last].score == plain.cards[last].total
    assert Series("s").after(game).tallies[0].points == plain.cards[last].total + 200


@pytest.mark.parametrize("player", [Player("Di", head_start=201), Player("ann"), Player("")])
def test_a_card_goes_only_to_a_player_who_could_be_seated(player):
    with pytest.raises(BadInput):
        with_player(REAL, 1, player)


def test_a_latecomers_card_can_change_hands():
    game = played(new_game().apply(Join(Player("Bob"))), 4)
    changed = with_player(game, 1, Player("Cy", head_start=5))
    assert [player.name for player in changed.players] == ["Ann", "Cy"]
    assert changed.cards[1].total == game.cards[1].total + 5


@pytest.mark.parametrize("seed", range(12))
def test_any_evening_of_writing_and_erasing_keeps_each_cell_and_replays(seed):
    random, game = Random(seed), new_game("classic", "Ann,Bob,Cy", real_dice=True)
    cells = [{}, {}, {}]
    while not game.finished:
        luck, seat = random.random(), random.randrange(len(cells))
        if luck < 0.15 and cells[seat]:
            box = random.choice([*cells[seat]])
            game = erased(game, seat, box)
            del cells[seat][box]
        elif luck > 0.98 and game.furthest_round < game.rounds:
            game = game.apply(LastRound(random.randrange(game.furthest_round, game.rounds)))
        elif luck > 0.95 and len(cells) < 5:
            game = game.apply(Join(Player(f"Guest {len(cells)}")))
            cells.append({})
        elif game.seats[seat].has_turns:
            hand = random.choice(HANDS)
            box, points = random.choice([*game.cards[seat].legal_points(hand).items()])
            game = game.write(seat, random.choice([Written(box, hand), Written(box, (), points)]))
            cells[seat][box] = points
        assert [card.filled for card in game.cards] == cells
    assert Game.start(game.setup, game.moves) == game
    assert {len(filled) for filled in cells} == {game.rounds}
