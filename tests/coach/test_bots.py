import subprocess
import sys
from hashlib import sha256
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from tests.coach.positions import (
    card_with,
    keep,
    legal_choices,
    played_out,
    random_card,
    random_positions,
)
from tests.games import dice, new_game
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.bots import choose, needs_solution, simulate
from yahtzee_tui.coach.review import review
from yahtzee_tui.engine import RULE_SETS, Box, Card, Keep, Level, Position

HOUSE = RULE_SETS["house"]
RELEASED_LEVELS = (Level.EASY, Level.MEDIUM, Level.HARD, Level.EXPERT)
# By level: a digest of all the moves of 25 games, as version 1.1.0 played them.
RELEASED_MOVES = {
    "house": "315ee0e5 b8df28e4 59286db8 31c1e075",
    "official": "315ee0e5 b8df28e4 59286db8 119a76f3",
    "free-joker": "315ee0e5 b8df28e4 59286db8 119a76f3",
    "classic": "1c797841 58951f61 1d4f04bf 8e3ecd36",
    "yatzy": "e6a12d11 1f584104 aaa6db80 b4c9f8d0",
    "yacht": "2b8087a8 b782f3c1 22ed8b4b 9d864f2c",
    "yacht-dice": "93c0e1bd 2536f0cd a17ddc14 9c08f739",
}
every_level = pytest.mark.parametrize("level", Level)
weaker_levels = pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


@pytest.fixture
def move(solutions):
    def move(level, card, faces, rolls_left):
        return choose(level, Position(card, dice(faces), rolls_left), solutions(card.rules.key))

    return move


def strength(solution, level, games):
    """The average score with the luck taken out, which few games tell well enough."""
    starts = (new_game(solution.rules, seed=seed) for seed in range(games))
    ends = (played_out(game, lambda at: choose(level, at, solution)) for game in starts)
    return mean(review(solution, game)[0].strength for game in ends)


@pytest.mark.parametrize(
    ("level", "least", "most"),
    [(Level.EASY, 165, 195), (Level.MEDIUM, 210, 228), (Level.HARD, 238, 248)],
)
def test_each_level_averages_within_its_band(solutions, level, least, most):
    assert least < strength(solutions("house"), level, games=80) < most


@every_rule_set
def test_the_levels_keep_their_order(solutions, rules):
    strengths = [strength(solutions(rules), level, games=15) for level in RELEASED_LEVELS]
    assert all(weaker + 2 < stronger for weaker, stronger in pairwise(strengths))


@every_rule_set
def test_the_released_levels_make_every_move_as_in_version_1_1(solutions, rules):
    def digest(level):
        moves = []

        def noted(position):
            move = choose(level, position, solutions(rules))
            moves.append("".join(map(str, move.faces)) if isinstance(move, Keep) else move)
            return move

        for seed in range(25):
            played_out(new_game(rules, seed=seed), noted)
        return sha256(" ".join(moves).encode()).hexdigest()[:8]

    assert " ".join(map(digest, RELEASED_LEVELS)) == RELEASED_MOVES[rules]


def test_alone_the_champion_plays_as_the_expert(solutions):
    for position in random_positions("house", 100):
        expert = choose(Level.EXPERT, position, solutions("house"))
        assert choose(Level.CHAMPION, position, solutions("house")) == expert


@every_rule_set
def test_the_expert_plays_the_coachs_first_move(solutions, rules):
    solution = solutions(rules)
    for position in random_positions(rules, 200):
        assert choose(Level.EXPERT, position, solution) == advise(solution, position)[0].choice


@every_level
@every_rule_set
def test_a_move_is_legal_and_follows_from_the_position_alone(solutions, rules, level):
    solution, positions = solutions(rules), random_positions(rules, 200)
    moves = [choose(level, position, solution) for position in positions]
    for position, made in reversed(list(zip(positions, moves, strict=True))):
        assert made in legal_choices(position)
        reordered = Position(position.card, position.dice[::-1], position.rolls_left)
        assert choose(level, reordered, solution) == made


@every_level
def test_with_only_the_yahtzee_box_open(move, level):
    card = card_with("yahtzee")
    assert move(level, card, "12346", 0) == "yahtzee"
    assert move(level, card, "12222", 1) == keep("2222")


@every_level
def test_jokers(move, level):
    card = card_with("ones", "large-straight", yahtzee=50, yahtzees=1)
    assert move(level, card, "11111", 2) == "ones"
    assert move(level, card, "44444", 2) == "large-straight"
    assert move(level, card_with("ones", yahtzee=50, yahtzees=1), "44444", 2) == "ones"


@weaker_levels
@every_rule_set
def test_a_yahtzee_or_a_large_straight_is_never_thrown_away(move, rules, level):
    random = Random(1)
    for _ in range(60):
        rolls_left, alike = random.randint(1, 2), random.choice("123456") * 5
        for box, faces in (("yahtzee", alike), ("large-straight", "23456")):
            card = random_card(random, rules, open_box=box)
            made = move(level, card, faces, rolls_left)
            assert isinstance(made, Box)
            assert card.points_in(made, dice(faces)) > 0


@every_level
@every_rule_set
def test_plain_first_moves(move, rules, level):
    card = Card(RULE_SETS[rules])
    assert move(level, card, "11111", 2) == "yahtzee"
    assert move(level, card, "23456", 2) == "large-straight"
    assert move(level, card, "22226", 2) == keep("2222")


@every_level
def test_the_last_box_is_played_for(move, level):
    assert move(level, card_with("sixes"), "22266", 2) == keep("66")
    assert move(level, card_with("chance"), "11126", 2) == keep("6")
    assert move(level, card_with("large-straight"), "23455", 2) == keep("2345")
    assert move(level, card_with("full-house"), "22336", 2) == keep("2233")


@weaker_levels
@every_rule_set
def test_no_zero_is_entered_beside_a_good_score(solutions, rules, level):
    for position in random_positions(rules, 200):
        made = choose(level, position, solutions(rules))
        points = position.card.legal_points(position.dice)
        if not isinstance(made, Keep) and points[made] == 0 and max(points.values()) >= 10:
            losses = {move.choice: move.loss for move in advise(solutions(rules), position)}
            assert losses[made] < 2, position


@every_level
def test_only_the_stronger_levels_need_a_solution(level):
    position = Position(Card(HOUSE), dice("12346"), 2)
    assert needs_solution(level) == (level in (Level.HARD, Level.EXPERT, Level.CHAMPION))
    if needs_solution(level):
        with pytest.raises(ValueError, match="needs a solution"):
            choose(level, position, None)
    else:
        assert choose(level, position, None) in legal_choices(position)


def test_easy_and_medium_play_without_numpy():
    script = """
import sys
from yahtzee_tui.coach.bots import simulate
from yahtzee_tui.engine import DEFAULT_RULES, Level

for level in (Level.EASY, Level.MEDIUM):
    list(simulate(level, DEFAULT_RULES, 1, 1, None))
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_simulation_is_settled_by_its_seed():
    first, again, other = (list(simulate(Level.EASY, HOUSE, 5, seed, None)) for seed in (1, 1, -1))
    assert len(first) == 5
    assert first == again != other
