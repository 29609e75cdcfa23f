"""Each sentence is read back, and checked against figures found by rolling out every die."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

from tests.coach.casual import KINDS_OF_RULES, casual_positions, solution_of
from tests.coach.positions import card_with, keep
from tests.games import dice
from tests.rule_sets import custom
from yahtzee_tui.coach.advice import advise, plan_turn
from yahtzee_tui.coach.error_kinds import Kind, kind_of
from yahtzee_tui.coach.holds import HANDS, hand_number
from yahtzee_tui.coach.solution import solve
from yahtzee_tui.coach.states import StateSpace
from yahtzee_tui.coach.thumb import casual_move
from yahtzee_tui.coach.why import explain
from yahtzee_tui.engine import RULE_SETS, UPPER_FACE, Card, Keep, Position
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.views.commentary import doing_text
from yahtzee_tui.views.why import why_text
from yahtzee_tui.views.words import box_label


@cache
def hands_after(held):
    rolls = list(product(range(1, 7), repeat=5 - len(held)))
    counts = Counter(tuple(sorted(held + roll)) for roll in rolls)
    return {hand: count / len(rolls) for hand, count in counts.items()}


@cache
def without_bonus(rules):
    return solve(StateSpace(replace(rules, upper_bonus=0)))


class Rollout:
    """How the turn ends after a move, if best play follows."""

    def __init__(self, solution, position, move):
        self.solution, self.card, self.move = solution, position.card, move
        self.held = move.faces if isinstance(move, Keep) else None
        self.endings, plan = Counter(), plan_turn(solution, position.card)
        reached = {(move, position.dice): 1.0}
        for rolls_left in reversed(range(-1, position.rolls_left)):
            hands = Counter()
            for (choice, hand), chance in reached.items():
                if isinstance(choice, Keep):
                    hands.update({h: chance * c for h, c in hands_after(choice.faces).items()})
                else:
                    self.endings[choice, hand] += chance
            reached = {
                (plan.best(hand_number(hand), rolls_left), hand): chance
                for hand, chance in hands.items()
            }
        self.served = position.served and self.held is None
        self.after = self.card if self.held is not None else self.card.enter(move, position.dice)

    def mean(self, figure):
        return sum(
            chance * figure(box, hand, self.card.enter(box, hand, self.served))
            for (box, hand), chance in self.endings.items()
        )

    def points(self):
        return self.mean(lambda box, hand, after: after.filled[box] + self.card.bonus_for(hand))

    def percent(self, box):
        scores = self.card.rules.ordinary_points
        return 100 * self.mean(lambda _box, hand, _after: scores(hand)[box] > 0)

    def least(self, box):
        return min(self.card.rules.ordinary_points(hand)[box] for hand in hands_after(self.held))

    def boxes_left(self):
        return self.mean(lambda _box, _hand, after: without_bonus(self.card.rules).to_come(after))

    def bonus(self):
        plain, full = without_bonus(self.card.rules), self.solution
        return self.mean(
            lambda _b, _h, end: end.upper_bonus + full.to_come(end) - plain.to_come(end)
        )


def near(shown, figure):
    if shown in ("<1", ">99"):
        return 0 < figure < 1 if shown == "<1" else 99 < figure < 100
    return abs(float(shown) - figure) <= 0.5001 * 10 ** -len(shown.partition(".")[2])


def claims(position, ours, theirs, cost):
    """Every sentence that may be said, with its test. `#` is a number, and `@` a box."""
    card, points = position.card, position.legal_points
    rules, better, other = card.rules, ours.move, theirs.move
    a, b = (doing_text(position, move) for move in (better, other))
    held = "-".join(map(str, ours.held or ()))
    spare = sorted((Counter(theirs.held) - Counter(ours.held)).elements())

    def fits(box):
        return {hand for hand in hands_after(()) if rules.ordinary_points(hand)[box]}

    def flips_if_open(box):
        filled = {each: points for each, points in card.filled.items() if each != box}
        moves = advise(ours.solution, replace(position, card=replace(card, filled=filled)))
        ranked = [move.choice for move in moves]
        return box in card.filled and ranked.index(other) < ranked.index(better)

    return {
        "@ is filled.": flips_if_open,
        "This turn must go in @.": lambda box: card.allowed_boxes == (box,),
        "@ pays # more on the first roll.": lambda box, extra: (
            position.served and near(extra, rules.patterns[box].served) and box == better
        ),
        "@ is safe either way, so the roll is free.": lambda box: ours.least(box) >= points[other],
        f"{held} is an open-ended straight.": lambda: held == "2-3-4-5",
        "Five alike would earn a bonus of #.": lambda n: near(n, card.bonus_for((3,) * 5)),
        f"{held} already makes @.": lambda box: ours.least(box) and box in card.allowed_boxes,
        f"Rolling the {'-'.join(map(str, spare))} too gives more tries for another #.": lambda n: (
            set(ours.held) == {int(n)} and Counter(ours.held) < Counter(theirs.held)
        ),
        "@ earns you the bonus.": lambda box: (
            box == better and ours.after.upper_bonus > card.upper_bonus
        ),
        "@ would put the bonus out of reach.": lambda box: (
            box == other and theirs.after.bonus_out_of_reach
        ),
        "@ would leave you # behind for the bonus.": lambda box, n: (
            box == other and near(n, -theirs.after.pace)
        ),
        "@ puts you # ahead for the bonus.": lambda box, n: (
            box == better and near(n, ours.after.pace)
        ),
        "@ keeps you on pace for the bonus.": lambda box: (
            box == better and box in UPPER_FACE and ours.after.pace >= 0 == card.upper_bonus
        ),
        "You are # behind for the bonus.": lambda n: near(n, -card.pace) and not card.upper_bonus,
        "@ is open, and counts toward the bonus.": lambda box: (
            box in card.open_boxes and set(ours.held) == {UPPER_FACE[box]}
        ),
        "@ takes any dice, so it is worth saving.": lambda box: len(fits(box)) == 252,
        "@ is harder to get than @.": lambda hard, easy: fits(hard) < fits(easy),
        "@ is worth more later than @.": lambda saved, used: (
            (used, saved) == (better, other) and ours.boxes_left() > theirs.boxes_left()
        ),
        f"You are left with better boxes after {a}.": lambda: (
            ours.boxes_left() > theirs.boxes_left()
        ),
        f"Your shot at the bonus is better after {a}.": lambda: ours.bonus() > theirs.bonus(),
        f"You would lose # on average by {b}.": lambda n: near(n, max(cost, 0.01)),
        f"You get @ #% of the time by {a}, instead of {b}.": lambda box, n: near(
            n, ours.percent(box)
        ),
        f"You get @ #% of the time by {a}, #% by {b}.": lambda box, n, m: (
            near(n, ours.percent(box)) and near(m, theirs.percent(box))
        ),
        "@ scores # more now than @.": lambda box, n, less: near(n, points[box] - points[less]),
        **dict.fromkeys(
            [
                f"A sure # beats the # that you average by {b}.",
                f"This turn averages # by {a}, against # now.",
                f"This turn averages # by {a}, # by {b}.",
            ],
            lambda n, m: near(n, ours.points()) and near(m, theirs.points()),
        ),
    }


def is_true(sentence, rules, tests):
    boxes = {box_label(rules, box): box for box in rules.boxes}
    any_box = "|".join(map(re.escape, boxes))
    for form, test in tests.items():
        pattern = re.escape(form).replace(r"\#", r"([<>]?[\d.]+)").replace("@", f"({any_box})")
        if found := re.fullmatch(pattern, sentence):
            return test(*(boxes.get(part, part) for part in found.groups()))
    return False


@pytest.mark.parametrize("key", KINDS_OF_RULES)
def test_each_sentence_is_true_of_its_position(solutions, key):
    solution, random = solution_of(solutions, key), Random(1)
    checked = 0
    for position in casual_positions(solution.rules, games=1):
        moves = advise(solution, position)
        losses = {move.choice: move.loss for move in moves}
        for other in {casual_move(position), random.choice(moves[:6]).choice}:
            reason = explain(solution, position, moves[0].choice, other)
            assert bool(reason) == bool(losses[other])
            if not reason:
                continue
            rollouts = (Rollout(solution, position, move) for move in reason.moves)
            tests = claims(position, *rollouts, losses[other])
            text = why_text(reason)
            sentences = re.split(r"(?<=\.) ", text)
            assert len(sentences) <= 2
            assert all(is_true(each, solution.rules, tests) for each in sentences), (position, text)
            with speaking("el"):
                assert re.search("[α-ω]", why_text(reason))
            checked += 1
    assert checked or solution.rules.rolls == 1


def said(solution, card, faces, rolls_left, *moves, **options):
    reason = explain(solution, Position(card, dice(faces), rolls_left), *moves, **options)
    return reason and why_text(reason)


@pytest.mark.parametrize(
    ("filled", "faces", "rolls_left", "better", "other", "cause"),
    [
        ({"sixes": 18}, "14466", 2, keep("44"), keep("66"), "Sixes is filled."),
        ({"small-straight": 30}, "23345", 2, keep("2345"), keep("33"), "2-3-4-5 is an open-ended"),
        ({}, "12346", 1, keep("1234"), "small-straight", "Small straight is safe either way"),
        ({}, "11366", 0, "ones", "sixes", "Sixes would leave you 6 behind for the bonus"),
        (
            {"ones": 1},
            "22666",
            1,
            keep("666"),
            "full-house",
            "You are 2 behind for the bonus.",
        ),
        (
            {"fives": 20, "fours": 12, "threes": 9, "twos": 4, "ones": 0},
            "45666",
            0,
            "sixes",
            "chance",
            "Sixes earns you the bonus.",
        ),
        ({"fives": 15}, "15555", 0, "four-of-a-kind", "three-of-a-kind", "4 of a kind is harder"),
        ({}, "12246", 0, "twos", "chance", "Chance takes any dice, so it is worth saving."),
    ],
)
def test_the_plain_cause_comes_first(solutions, filled, faces, rolls_left, better, other, cause):
    card = Card(RULE_SETS["house"], filled)
    assert said(solutions("house"), card, faces, rolls_left, better, other).startswith(cause)


def test_a_box_of_ones_own_is_known_by_what_it_takes():
    boxes = [
        {"key": "street", "label": "Street", "faces": ["12345", "23456"], "pays": 40},
        {"key": "small-straight", "label": "Odd", "faces": ["135"], "pays": 5},
        {"key": "any", "label": "Any"},
    ]
    solution = solve(StateSpace(custom("classic", lower=boxes, upper_bonus=0)))
    card, moves = Card(solution.rules), (keep("2345"), keep("33"))
    assert said(solution, card, "23345", 2, *moves).startswith("2-3-4-5 is an open-ended")
    position = Position(card, dice("23345"), 2)
    assert kind_of(position, *reversed(moves)) is Kind.MISSED_STRAIGHT
    assert kind_of(position, "any", "threes") is Kind.SPENT_CHANCE
    no_street = replace(position, card=Card(solution.rules, {"street": 0}))
    assert kind_of(no_street, *reversed(moves)) is Kind.WRONG_DICE


def test_points_for_the_first_roll_are_a_cause(solutions):
    solution = solution_of(solutions, "generala")
    text = said(solution, Card(solution.rules), "22666", 2, "full-house", keep("666"))
    assert text.startswith("Full house pays 5 more on the first roll.")


def test_a_lead_that_later_turns_take_back_is_not_the_figure(solutions):
    solution = solutions("house")
    card = Card(solution.rules, {"chance": 20, "large-straight": 0})
    told = [
        (reason, why_text(reason))
        for hand in HANDS
        for at in [Position(card, hand, 2)]
        for best, other, *_others in [advise(solution, at)]
        if (reason := explain(solution, at, best.choice, other.choice)) and not reason.box
    ]
    overstated = [text for why, text in told if why.figures[0] - why.figures[1] > 2 * why.cost]
    assert overstated
    assert all("You would lose" in text for text in overstated)


def test_a_straight_is_told_by_its_chance_alone(solutions):
    position = solutions("yatzy"), card_with("large-straight", rules="yatzy"), "23455", 1
    assert said(*position, keep("2345"), keep("345")).endswith(
        "You get Large straight 17% of the time by keeping 2-3-4-5, 6% by keeping 3-4-5."
    )


def test_winning_is_the_reason_only_where_points_are_not(solutions):
    position = solutions("house"), Card(RULE_SETS["house"]), "12345", 0
    good, bad = "large-straight", "chance"
    assert said(*position, bad, good) is None
    assert said(*position, good, bad, wins=(0.6, 0.4)).startswith("Large straight scores 25 more")
    assert said(*position, bad, good, wins=(0.30004, 0.3)) == (
        "You win 30.004% of the time by taking 15 in Chance, "
        "but 30% by taking 40 in Large straight."
    )
    assert "beat the record" in said(*position, bad, good, wins=(0.2, 0.1), for_target=True)
