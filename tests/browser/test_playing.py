"""Games on the page, against a real server."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.tables import game_at, jump_to, start
from tests.games import new_game, played, scripted
from yahtzee_tui.coach.review import review
from yahtzee_tui.engine import Roll
from yahtzee_tui.views.standings import last_round_text

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_phones_play_a_whole_game_each_in_its_language(site, ann, new_phone, solutions):
    eleni = await new_phone(locale="el-GR")
    await eleni.join(site.address.port, "Ελένη", ann.code)
    await ann.page.get_by_label("Series").select_option(label="Best of 3")
    await start(site, ann)
    await eleni.sees("Γύρος 1/13")
    await expect(eleni.page.locator("html")).to_have_attribute("lang", "el")
    await ann.sees(re.compile(r"\d+% to win"))
    for _round in range(13):
        await ann.take_turn()
        await eleni.take_turn()

    await ann.sees("Best of 3: 1 played.")
    game = game_at(site, ann.code)
    for seat, result in enumerate(review(solutions("house"), game)):
        par, luck, mistakes = result.rounded
        figures = [str(par), f"{luck:+}" if luck else "0", f"-{mistakes}"]
        row = eleni.page.locator(f".rank[data-seat='{seat}']")
        await expect(row.locator("dd")).to_have_text([each.replace("-", "−") for each in figures])
        await expect(row.locator(".total")).to_have_text(str(game.cards[seat].total))
    async with eleni.page.expect_download() as download:
        await eleni.page.get_by_role("link").click()
    assert str(game.setup.seed) in (await (await download.value).path()).read_text("utf-8")

    await expect(eleni.page.locator("#again")).to_be_hidden()
    await ann.button("Play again").click()
    await expect(eleni.page).to_have_title(re.compile("Η σειρά σου"))
    await ann.sees("Round 1/13")
    await ann.sees("Best of 3: 1 played.")


async def test_everyone_sees_each_roll_and_hold(site, ann, new_phone):
    await start(site, ann, "Bob")
    watcher = await new_phone(has_touch=True)
    await watcher.join(site.address.port, "Wes", ann.code)
    await ann.button("Roll 5 dice").click()
    await watcher.sees("Roll 1/3")
    first = game_at(site, ann.code).dice
    await ann.button(f"Die 2: {first[1]}").click()
    await expect(watcher.die(2)).to_have_attribute("aria-pressed", "true")
    await ann.button("Roll 4 dice").click()
    for phone in ann, watcher:
        await phone.sees("Roll 2/3")
        assert tuple(await phone.dice()) == game_at(site, ann.code).dice
    assert game_at(site, ann.code).dice[1] == first[1]
    await expect(watcher.page.locator(".box:not([aria-disabled=true])")).to_have_count(0)
    await expect(watcher.button("You are watching")).to_be_disabled()


async def test_an_entry_can_be_undone_until_the_next_roll(site, ann):
    (bob,) = await start(site, ann, "Bob")
    await expect(ann.page).to_have_title(re.compile("Your turn"))
    await ann.take_turn()
    await expect(ann.page).to_have_title("Yahtzee")
    await ann.button("Undo").click()
    await ann.page.get_by_role("button", name="Chance").click()
    await ann.sees("in Chance.")
    assert [*game_at(site, ann.code).cards[0].filled] == ["chance"]
    await bob.catch_up()
    await bob.ask("roll")
    await expect(ann.button("Undo")).to_be_hidden()


async def test_a_double_tap_rolls_once(site, ann):
    await start(site, ann)
    await ann.button("Roll 5 dice").dblclick(delay=30)
    await ann.die(1).click()
    await ann.sees("Roll 4 dice")
    assert game_at(site, ann.code).rolls_made == 1


async def test_a_joker_offers_only_the_boxes_that_the_server_allows(site, ann):
    await start(site, ann)
    game = scripted(new_game(), "44444:yahtzee")
    jump_to(site, ann.code, game.apply(Roll(frozenset(), (3, 3, 3, 3, 3))))
    await expect(ann.page.locator(".box:not([aria-disabled=true]) .label")).to_have_text(["Threes"])


async def test_the_last_round_says_what_is_at_stake_and_the_other_cards_are_a_tap_away(site, ann):
    await start(site, ann, "Bob")
    game = played(new_game(players="Ann,Bob"), 24)
    jump_to(site, ann.code, game)
    await ann.sees(last_round_text(game))
    await ann.button("Scorecard").click()
    totals = ann.page.get_by_role("dialog").get_by_role("row", name="Total").get_by_role("cell")
    await expect(totals).to_have_text([str(card.total) for card in game.cards])


async def test_a_box_is_crossed_out_with_rolls_left_only_after_a_question(site, ann):
    await start(site, ann)
    jump_to(site, ann.code, new_game().apply(Roll(frozenset(), (1, 2, 2, 4, 6))))
    await ann.sees("Roll 1/3")
    async with ann.page.expect_event("dialog") as question:
        await ann.page.get_by_role("button", name=re.compile(r"^Yahtzee \+0")).click()
    assert (await question.value).message == "You have rolls left. Take 0 in this box?"
    await ann.sees("entered 0 in Yahtzee")
