"""Each sentence is checked against figures worked out here, by rolling out every die."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from tests.coach.positions import card_with, keep, random_positions
from tests.games import dice
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.why import Factor, explain
from yahtzee_tui.engine import RULE_SETS, Card, Keep, Position
from yahtzee_tui.engine.rules import JokerRule
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.views.why import why_text

CUSTOM = replace(
    RULE_SETS["yacht-dice"],
    name="Sunday",
    upper_target=30,
    yahtzee_bonus=200,
    yahtzee_bonus_limit=1,
    joker_rule=JokerRule.FORCED,
)


@cache
def hands_after(held):
    rolls = list(product(range(1, 7), repeat=5 - len(held)))
    counts = Counter(tuple(sorted(held + roll)) for roll in rolls)
    return {hand: count / len(rolls) for hand, count in counts.items()}


class Rollout:
    """The turn's endings after a move, and averages over them."""

    def __init__(self, solution, position, move):
        self.card = position.card
        self.endings = Counter()
        reached = {(move, position.dice): 1.0}
        for rolls_left in reversed(range(-1, position.rolls_left)):
            hands = Counter()
            for (choice, hand), chance in reached.items():
                if isinstance(choice, Keep):
                    hands.update({h: chance * c for h, c in hands_after(choice.faces).items()})
                else:
                    self.endings[choice, hand] += chance
            reached = {
                (advise(solution, Position(self.card, hand, rolls_left))[0].choice, hand): chance
                for hand, chance in hands.items()
            }

    def mean(self, figure):
        return sum(
            chance * figure(box, hand, self.card.enter(box, hand))
            for (box, hand), chance in self.endings.items()
        )

    def factors(self, solution, plain):
        card = self.card

        def boxes_left(box, _hand, _after):
            return plain.to_come(Card(card.rules, {**card.filled, box: 0}, card.yahtzees))

        def scored(_box, _hand, after):
            return after.total - after.upper_bonus - card.total + card.upper_bonus

        def bonus(_box, _hand, after):
            return after.upper_bonus + solution.to_come(after) - plain.to_come(after)

        boxes = self.mean(boxes_left)
        return {
            Factor.POINTS: self.mean(scored),
            Factor.UPPER_BONUS: self.mean(bonus),
            Factor.BOX: boxes,
            Factor.LATER_YAHTZEES: self.mean(lambda _b, _h, after: plain.to_come(after)) - boxes,
        }

    def percent(self, reason):
        def counts(box, hand, after):
            if reason.factor is Factor.BOX:
                return box is reason.box
            if reason.box == "yahtzee":
                return len(set(hand)) == 1
            return box is reason.box and after.filled[box] > 0

        return 100 * self.mean(counts)


def figures_in(sentence):
    """The numbers that are no part of a move or of a box's name."""
    words = re.sub(r"keeping [\d-]+|taking \d+|\d of a kind", "", sentence)
    return re.findall(r"\d+(?:\.\d+)?", words)


def expected_figures(reason, rollouts, ours, theirs):
    gain = ours - theirs
    if not any(isinstance(move, Keep) for move in reason.moves):
        better, other = map(
            reason.position.card.legal_points(reason.position.dice).get, reason.moves
        )
        if reason.factor is Factor.BOX and 0 < other - better < gain:
            return [other - better, gain]
        return [ours, theirs] if reason.factor is Factor.UPPER_BONUS else [gain]
    chances = [rollout.percent(reason) for rollout in rollouts] if reason.box else []
    both = reason.factor in (Factor.POINTS, Factor.UPPER_BONUS)
    return chances + ([ours, theirs] if both else [gain])


@pytest.mark.parametrize("key", ["house", "official", "yatzy", "yacht", "custom"])
def test_each_sentence_is_true_and_names_the_largest_factor(solutions, key):
    solution = solve(StateSpace(CUSTOM)) if key == "custom" else solutions(key)
    random = Random(key)
    plain = solve(StateSpace(replace(solution.rules, upper_bonus=0)))
    seen = set()
    for drawn in random_positions(solution.rules.base, 50):
        position = replace(drawn, card=replace(drawn.card, rules=solution.rules))
        best, *others = advise(solution, position)
        worse = [move for move in others if move.loss]
        if not worse:
            continue
        other = random.choice(worse[:4])
        reason = explain(solution, position, best.choice, other.choice)
        rollouts = [Rollout(solution, position, move) for move in reason.moves]
        ours, theirs = (rollout.factors(solution, plain) for rollout in rollouts)
        gains = {factor: ours[factor] - theirs[factor] for factor in ours}
        assert sum(gains.values()) == pytest.approx(other.loss, abs=1e-3)
        assert gains[reason.factor] == pytest.approx(max(gains.values()))

        sentence = why_text(reason)
        true = expected_figures(reason, rollouts, ours[reason.factor], theirs[reason.factor])
        for shown, figure in zip(figures_in(sentence), true, strict=True):
            places = len(shown.partition(".")[2])
            assert abs(float(shown) - figure) <= 0.5001 * 10**-places, sentence
        seen.add(reason.factor)
    assert {Factor.POINTS, Factor.BOX} <= seen
    assert (Factor.UPPER_BONUS in seen) == bool(solution.rules.upper_bonus)


def said(solution, card, faces, rolls_left, *moves, **options):
    reason = explain(solution, Position(card, dice(faces), rolls_left), *moves, **options)
    return reason and why_text(reason)


def test_a_straight_is_told_by_its_chance(solutions):
    card = card_with("large-straight", rules="yatzy")
    moves = keep("2345"), keep("345")
    assert said(solutions("yatzy"), card, "23455", 1, *moves) == (
        "The turn ends in Large straight 17% of the time by keeping 2-3-4-5, 6% by keeping 3-4-5: "
        "3.3 points a turn against 1.1."
    )
    with speaking("el"):
        assert "17% αν κρατήσεις 2-3-4-5" in said(solutions("yatzy"), card, "23455", 1, *moves)


def test_a_sure_bonus_is_worth_all_its_points(solutions):
    card = card_with("chance", "sixes", fives=20, fours=12, threes=9, twos=8)
    sentence = said(solutions("house"), card, "66634", 0, "sixes", "chance")
    assert sentence.startswith("Your shot at the upper bonus is worth 35 points after taking 18")


def test_winning_is_the_reason_only_where_points_are_not(solutions):
    position = solutions("house"), Card(RULE_SETS["house"]), "12345", 0
    good, bad = "large-straight", "chance"
    assert said(*position, bad, good) is None
    assert said(*position, good, good) is None
    assert said(*position, good, bad, wins=(0.6, 0.4)).startswith("Large straight scores 25 more")
    assert said(*position, bad, good, wins=(0.30004, 0.3)) == (
        "You win 30.004% of the time by taking 15 in Chance, "
        "but 30% by taking 40 in Large straight."
    )
    assert "reach the target" in said(*position, bad, good, wins=(0.2, 0.1), for_target=True)


def test_a_rare_ending_is_not_given_as_the_reason_and_an_entry_is_called_sure(solutions):
    solution, card = solutions("house"), Card(RULE_SETS["house"])
    assert said(solution, card, "55464", 2, keep("55"), keep("44")).startswith("On average")
    assert said(solution, card, "33311", 1, "full-house", keep("11")).startswith("A sure 25")
