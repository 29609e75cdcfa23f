from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.ui.driving import playing
from yahtzee_tui.engine import RULE_SETS
from yahtzee_tui.engine.rule_description import describe
from yahtzee_tui.play.solutions import Solutions
from yahtzee_tui.storage.rule_files import find_rules, list_rule_files, save_rules


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    """The upper bonuses of the rules that were to be solved. None really is."""
    asked = []

    async def get(_solutions, rules):
        asked.append(rules.upper_bonus)
        return SimpleNamespace(expected=rules.upper_bonus + 0.5)

    monkeypatch.setattr(Solutions, "get", get)
    return asked


@asynccontextmanager
async def editing(**settings):
    async with playing(**settings) as hands:
        await hands.press("tab", "escape", "e")
        yield hands


async def test_rules_are_changed_named_saved_and_played():
    async with editing() as hands:
        await hands.press("right", "down", *"Sunday", "down", *"50")
        await hands.click("All five dice")
        await hands.press("up", "enter", "down", *"17")
        await hands.press("enter")
        await hands.until(lambda: hands.screen == "Board")
        expected = describe(RULE_SETS["official"]) | {"name": "Sunday", "upper_bonus": 50}
        expected["points"]["three-of-a-kind"] = 17
        assert describe(hands.game.rules) == expected
        assert find_rules("Sunday") == hands.game.rules


@pytest.mark.parametrize("key", ["official", "yatzy", "yacht"])
async def test_untouched_rules_are_saved_as_they_were(key):
    async with editing(rules=RULE_SETS[key]) as hands:
        await hands.press("ctrl+s")
        await hands.until_shown("Our rules")
        assert hands.screen == "NewGame"
        assert find_rules("Our rules").fingerprint == key


async def test_a_value_out_of_range_is_explained_and_not_saved():
    async with editing() as hands:
        await hands.press("down", "down", "down", *"106", "enter")
        assert "Upper sum needed: from 1 to 105." in hands.text
        assert not list_rule_files().rule_sets


async def test_neither_a_namesake_nor_an_unsaved_change_is_lost_without_a_question():
    save_rules(replace(RULE_SETS["house"], name="Our rules", upper_bonus=1))
    async with editing() as hands:
        await hands.press("down", "down", "2", "escape")
        assert "Leave without saving" in hands.words
        await hands.press("n", "ctrl+s", "n")
        assert find_rules("Our rules").upper_bonus == 1
        await hands.press("ctrl+s", "y")
        assert find_rules("Our rules").upper_bonus == 2


async def test_only_the_rules_that_the_typing_ends_on_are_solved(asked):
    async with editing() as hands:
        await hands.press("down", "down", *"123")
        await hands.until_shown("Best play averages 123.5 points.")
        assert not {1, 12} & set(asked)
