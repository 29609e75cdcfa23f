"""Users' rule sets to test with."""

from random import Random

from yahtzee_tui.engine import RULE_SETS, RuleSet
from yahtzee_tui.engine.rule_description import build_rules
from yahtzee_tui.engine.rule_keys import BOX_POINTS, RULE_KEYS, Values


def custom(base: str = "house", name: str = "Ours", **keys) -> RuleSet:
    return build_rules({"name": name, "base": base, **keys})


def random_rules(random: Random, base: str | None = None) -> RuleSet:
    """Every key gets a value, so a new key is covered as soon as it is in the table."""
    base = base or random.choice(list(RULE_SETS))
    keys = {key: _random_value(random, rule.values) for key, rule in RULE_KEYS.items()}
    points = {box: _random_value(random, BOX_POINTS) for box in RULE_SETS[base].lower_boxes}
    return custom(base, **keys, points=points)


def _random_value(random: Random, values: Values):
    numbers = values.numbers
    some_numbers = [numbers[0], numbers[-1], *random.choices(numbers, k=3)] if numbers else []
    return random.choice([*values.words, *some_numbers])


# The most boxes, the most Yahtzees to count, the target with the most upper sums to tell apart,
# and the most different entries.
LARGEST = custom(
    "yatzy",
    "Largest",
    upper_target=53,
    yahtzee_bonus=500,
    yahtzee_bonus_limit=5,
    yahtzee_bonus_needs_box=False,
    joker="forced",
    points=dict.fromkeys(RULE_SETS["yatzy"].lower_boxes, "all"),
)
