"""Positions to test the coach with: stated in a line, or drawn at random."""

from dataclasses import replace
from random import Random

from tests.games import dice
from yahtzee_tui.engine import RULE_SETS, Box, Card, Game, Keep, Position
from yahtzee_tui.engine.dice import DICE_COUNT, FACES, faces_at


def keep(faces):
    return Keep(dice(faces))


def card_with(*open_boxes, rules="house", yahtzees=0, **points):
    """A card with only these boxes open. The others hold 0, or their `points`."""
    rules = RULE_SETS[rules]
    filled = {box: points.get(box, 0) for box in rules.boxes if box not in open_boxes}
    return Card(rules, filled, yahtzees)


def random_card(random: Random, rules: str, open_box: Box | None = None) -> Card:
    """Any card that a person could type, whether or not a game can lead to it."""
    rule_set = RULE_SETS[rules]
    boxes = random.sample(rule_set.boxes, random.randrange(len(rule_set.boxes)))
    scored = {box: rule_set.ordinary_points(random_dice(random))[box] for box in boxes}
    scored.pop(open_box, None)
    return Card(rule_set, scored, yahtzees=random.choice([0, 0, 1, 2, random.randrange(16)]))


def random_dice(random: Random):
    """Drawn from few faces at times, so that four and five alike are common."""
    faces = random.sample(FACES, random.choice([1, 2, 3, 6, 6]))
    return tuple(random.choices(faces, k=DICE_COUNT))


def random_positions(rules: str, count: int):
    random = Random(rules)
    return [
        Position(random_card(random, rules), random_dice(random), random.randrange(3))
        for _ in range(count)
    ]


def legal_choices(position: Position):
    choices = set(position.legal_points)
    for bits in range(2**DICE_COUNT - 1 if position.rolls_left else 0):
        held = (at for at in range(DICE_COUNT) if bits >> at & 1)
        choices.add(Keep(faces_at(position.dice, held)))
    return choices


def played_out(game: Game, strategy) -> Game:
    while not game.finished:
        game = game.play(strategy(game.position)) if game.dice else game.roll()
    return game


def card_on(total, *open_boxes, rules="house"):
    """A card with only these boxes open, whose points all lie outside the upper section."""
    return replace(card_with(*open_boxes, rules=rules), yahtzee_bonus=total)
