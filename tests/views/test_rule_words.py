import re
from random import Random

import msgspec
import pytest

from tests.games import dice, new_game, played, scripted
from tests.rule_sets import custom, random_rules
from yahtzee_tui.engine import DEFAULT_RULES, EXAMPLES, RULE_SETS, Card, Level
from yahtzee_tui.engine.moves import Leave
from yahtzee_tui.engine.rule_description import RULE_KEYS
from yahtzee_tui.i18n.catalogue import languages, speaking
from yahtzee_tui.views import rule_words
from yahtzee_tui.views.help import rule_groups, rule_label, rules_help, rules_summary, value_label
from yahtzee_tui.views.words import box_label, outcome_text, turn_text

GENERATED = [random_rules(Random(seed), boxes=seed % 10 or None) for seed in range(20)]
SOME_RULES = [*RULE_SETS.values(), *EXAMPLES.values(), *GENERATED]


def all_words(rules):
    return [
        rules_summary(rules),
        *(text for section in rules_help(rules).sections for text in section.paragraphs),
        *(rule_words.how_it_scores(rules, box) for box in rules.boxes),
        *(rule_words.what_it_needs(rules, box) for box in rules.boxes),
    ]


def test_any_rules_can_be_told_in_both_languages_with_the_same_numbers():
    for rules in SOME_RULES:
        english = all_words(rules)
        with speaking("el"):
            greek = all_words(rules)
        for one, other in zip(english, greek, strict=True):
            assert set(re.findall(r"\d{2,}", one)) == set(re.findall(r"\d{2,}", other))
            assert one != other or not re.search("[a-z]", one)


@pytest.mark.parametrize("language", languages())
def test_the_words_hold_no_number_of_other_rules(language):
    keys = {"upper_bonus": 41, "upper_target": 57, "yahtzee_bonus": 77, "points": {"yahtzee": 88}}
    with speaking(language):
        numbers = set(re.findall(r"\d{2,}", " ".join(all_words(custom("official", **keys)))))
    assert numbers == {"41", "57", "77", "88", "25", "30", "40", "13"}


def test_example_dice_score_in_their_box():
    for rules in SOME_RULES:
        help_ = rules_help(rules)
        boxes = [box for section in help_.sections for box in section.boxes]
        assert tuple(box.box for box in boxes) == rules.boxes
        assert all(0 < box.points == rules.ordinary_points(box.dice)[box.box] for box in boxes)
        assert msgspec.json.decode(msgspec.json.encode(help_), type=type(help_)) == help_


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"faces": ["246", "135"], "pays": 12, "plus": 1}, "1-3-5 or 2-4-6: 13"),
        ({"alike": [3], "pays": "matching", "plus": 10}, "Add the 3 alike +10"),
        (
            {"alike": [2, 2], "same_face": True, "served": 5},
            "2+2 or 4 alike: add all, +5 on roll 1",
        ),
        ({"alike": [2], "faces": ["6"], "pays": "matching"}, "2 alike and 6: add those"),
    ],
)
def test_a_box_of_ones_own_says_how_it_scores(keys, words):
    rules = custom("classic", lower=[{"key": "chance", **keys}])
    assert rule_words.how_it_scores(rules, "chance") == words


def test_a_joker_is_not_said_to_wait_for_a_box_that_is_open():
    note = rule_words.five_alike_note(Card(EXAMPLES["kniffel"], {"yahtzee": 50}), dice("44444"))
    assert note == "A joker may go in any open box. Yahtzee bonus: +50!"


def test_the_default_is_offered_first_and_every_rule_set_once():
    groups = rule_groups([custom(), DEFAULT_RULES, EXAMPLES["yams"], custom()])
    assert {group.title: [offer.name for offer in group.offers] for group in groups} == {
        "": ["House rules"],
        "Other Yahtzees": ["Official rules", "Free joker", "Classic"],
        "Other games": ["Yatzy", "Yacht", "Yacht Dice"],
        "Examples": ["Kniffel", "Forced Yatzy", "Yams", "Generala"],
        "Your own": ["Ours"],
    }


def test_labels_come_with_the_base_and_not_with_the_name():
    assert box_label(custom("yacht-dice"), "chance") == "Choice"
    assert box_label(custom(name="yacht"), "chance") == "Chance"


def test_a_summary_tells_what_differs_from_the_base():
    assert rules_summary(custom(joker="none")) == "House rules, but: Joker (none)."
    assert rules_summary(custom(rolls=4)) == "House rules, but: Rolls in a turn (4)."
    assert rules_summary(custom("official", joker="free")) == "Plays just like: Free joker."


@pytest.mark.parametrize("key", RULE_KEYS)
def test_every_key_and_word_of_a_file_has_a_label_of_its_own(key):
    labels = [rule_label(key), *(value_label(key, w) for w in RULE_KEYS[key].words)]
    assert len(set(labels)) == len(labels)


def test_the_winner_is_given_their_own_total_when_the_leader_left():
    game = scripted(new_game(custom(points={"yahtzee": 200}), "Ann,Bob"), "66666:yahtzee")
    game = played(game.apply(Leave(0)))
    assert game.cards[1].total < game.cards[0].total
    assert outcome_text(game) == f"Bob wins with {game.cards[1].total} points!"


def test_a_stand_ins_entry_is_not_told_as_the_players():
    game = scripted(new_game(players="Ann,Bob").apply(Leave(0, Level.EASY)), "12346:chance")
    assert turn_text(game, game.turns[0]) == "The computer entered 16 in Chance for Ann."
