import re
from random import Random

import pytest

from tests.games import new_game, played, scripted
from tests.rule_sets import custom, random_rules
from yahtzee_tui.engine import RULE_SETS, Level
from yahtzee_tui.engine.moves import Leave
from yahtzee_tui.engine.rule_description import RULE_KEYS
from yahtzee_tui.i18n.catalogue import languages, speaking
from yahtzee_tui.views import rule_words
from yahtzee_tui.views.help import rule_groups, rule_label, rules_help, rules_summary, value_label
from yahtzee_tui.views.words import box_label, outcome_text, turn_text

SOME_RULES = [*RULE_SETS.values(), *(random_rules(Random(seed)) for seed in range(20))]


def all_words(rules):
    return [
        rules_summary(rules),
        rule_words.upper_bonus_rule(rules),
        *rule_words.five_alike_rules(rules),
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
    assert numbers == {"41", "57", "77", "88", "25", "30", "40"}


def test_example_dice_score_in_their_box():
    for rules in SOME_RULES:
        assert all(rules.ordinary_points(rules.example_dice(box))[box] for box in rules.boxes)


def test_labels_come_with_the_base_and_not_with_the_name():
    assert box_label(custom("yacht-dice"), "chance") == "Choice"
    assert box_label(custom(name="yacht"), "chance") == "Chance"


def test_a_summary_tells_what_differs_from_the_base():
    assert rules_summary(custom(joker="none")) == "House rules, but: Joker (none)."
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
