from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.rule_sets import custom
from tests.ui.driving import NARROW, playing
from yahtzee_tui.engine import DEFAULT_RULES, EXAMPLES, RULE_SETS
from yahtzee_tui.engine.boxes import Pattern
from yahtzee_tui.play.solutions import Solutions
from yahtzee_tui.storage.rule_files import find_rules, list_rule_files, save_rules

TO_UPPER_BONUS = ["down"] * 4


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
async def editing(rules=DEFAULT_RULES, **options):
    async with playing(**options) as hands:
        hands.app.call_later(hands.app.open, "rule editor", rules, lambda _chosen: None)
        await hands.until(lambda: hands.screen == "RuleEditor")
        await hands.settled()
        yield hands


async def saved(hands):
    await hands.press("ctrl+s")
    assert hands.screen != "RuleEditor"
    assert find_rules(hands.app.settings.rules.key) == hands.app.settings.rules
    return hands.app.settings.rules


async def test_rules_are_changed_named_saved_and_chosen():
    async with editing() as hands:
        await hands.press("right", "down", *"Sunday", "down", "right", "down", "right", "down")
        await hands.press(*"50", "down", "down", "enter", "down", *"70")
        keys = {"rolls": 4, "order": "down", "upper_bonus": 50, "yahtzee_bonus": 70}
        assert await saved(hands) == custom("official", "Sunday", **keys)


@pytest.mark.parametrize("rules", [RULE_SETS["yacht-dice"], EXAMPLES["generala"]])
async def test_rules_and_boxes_that_were_only_looked_at_stay_as_they_were(rules):
    async with editing(rules) as hands:
        await hands.click_at(50, hands.find("Full house")[1])
        await hands.click("Done")
        assert replace(await saved(hands), name=rules.name) == rules


async def test_a_box_is_added_placed_and_its_label_stays_text():
    async with editing(EXAMPLES["generala"]) as hands:
        await hands.click("Add a box")
        await hands.press("1", *"[b]Odd", "down", "down", *"531", "down", "right", "right")
        await hands.press("down", *"12", "down", "down", "3", "down", "right")
        assert "would score 12" in hands.words
        await hands.click("Done")
        assert "1-3-5: 12, +3 on roll 1" in hands.line_with("[b]Odd")
        pattern = Pattern("[b]Odd", faces=((1, 3, 5),), pays=12, served=3)
        assert (await saved(hands)).lower[0] == ("box-1", pattern)


async def test_the_joker_and_the_bonus_go_with_the_yahtzee_box():
    async with editing() as hands:
        await hands.click("5 alike: 50")
        await hands.click("Remove")
        assert "Extra Yahtzees" not in hands.text
        rules = await saved(hands)
        assert ("yahtzee" in rules.boxes, rules.has_joker, rules.yahtzee_bonus) == (False, False, 0)


async def test_a_box_that_no_dice_fit_is_not_taken():
    async with editing() as hands:
        await hands.click("5 alike: 50")
        await hands.press("down", "down", *"12", "enter")
        assert hands.screen == "BoxDialog"
        assert "No five dice" in hands.words


async def test_a_value_out_of_range_is_explained_and_not_saved():
    async with editing() as hands:
        await hands.press(*TO_UPPER_BONUS, "down", *"106", "enter")
        assert "Upper sum needed: from 1 to 105." in hands.text
        assert not list_rule_files().rule_sets


async def test_neither_a_namesake_nor_an_unsaved_change_is_lost_without_a_question():
    save_rules(custom(name="Our rules", upper_bonus=1))
    async with editing() as hands:
        await hands.press(*TO_UPPER_BONUS, "2", "escape")
        assert "Leave without saving" in hands.words
        await hands.press("n", "ctrl+s", "n")
        assert find_rules("Our rules").upper_bonus == 1
        await hands.press("ctrl+s", "y")
        assert find_rules("Our rules").upper_bonus == 2


@pytest.mark.parametrize("keys", [["escape"], ["down", "down", "right", "escape", "y"]])
async def test_leaving_saves_nothing(keys):
    async with editing() as hands:
        await hands.press(*keys)
        await hands.until(lambda: hands.screen not in ("RuleEditor", "Question"))
        assert not list_rule_files().rule_sets


async def test_only_the_rules_that_the_typing_ends_on_are_solved(asked):
    async with editing() as hands:
        await hands.press(*TO_UPPER_BONUS, *"123")
        await hands.until_shown("Best play averages 123.5 points.")
        assert not {1, 12} & set(asked)


@pytest.mark.parametrize("language", ["en", "el"])
async def test_a_box_can_be_edited_in_the_smallest_window(language):
    async with editing(size=NARROW, language=language) as hands:
        await hands.press(*["down"] * 7, "enter")
        assert hands.screen == "BoxDialog"
        assert not hands.cut_off()
