"""Users' rule sets to test with."""

from random import Random

from yahtzee_tui.engine import RULE_SETS, RuleSet
from yahtzee_tui.engine.rule_description import BOX_KEYS, RULE_KEYS, Values, build_rules

_TAKES = [
    *({"alike": sizes} for sizes in ([], [2], [3], [4], [2, 2], [3, 2], [1, 1, 1, 1])),
    *({"faces": faces} for faces in (["135"], ["66", "1"], ["1234", "2345", "3456"], ["23456"])),
    {"alike": [3], "faces": ["12", "6"]},
]


def custom(base: str = "house", name: str = "Ours", **keys) -> RuleSet:
    return build_rules({"name": name, "base": base, **keys})


def random_rules(random: Random, base: str | None = None, boxes: int | None = None) -> RuleSet:
    """Every key gets a value. With `boxes`, so many lower boxes of its own replace the base's."""
    base = base or random.choice(list(RULE_SETS))
    keys = {key: _random_value(random, values) for key, values in RULE_KEYS.items()}
    if boxes is None:
        points = {box: _random_value(random, BOX_KEYS["pays"]) for box in RULE_SETS[base].patterns}
        return custom(base, **keys, points=points)
    lower = [_random_box(random, f"box-{number}") for number in range(boxes)]
    if random.random() < 0.7:
        random.choice(lower).update(key="yahtzee", alike=[5], faces=[])
    else:
        keys |= {"joker": "none", "yahtzee_bonus": 0}
    return custom(base, **keys, lower=lower)


def _random_box(random: Random, key: str) -> dict:
    values = {key: _random_value(random, values) for key, values in BOX_KEYS.items()}
    values |= {key: 0 for key in ("plus", "served") if random.random() < 0.5}
    return {"key": key, "label": f"[b]{key}<i>", **random.choice(_TAKES), **values}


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
