"""Games on a phone, by touch."""

import pytest
from playwright.async_api import expect

from tests.games import played
from tests.net.sites import until
from yahtzee_tui.engine import Roll
from yahtzee_tui.play.actions import Remove, SetDice, SetRules

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def double_tap(phone, name, drift=(0, 0), between=None):
    """The second comes 300 ms later by the page's clock, however long `between` takes."""
    await phone.page.evaluate("stopClock()")
    x, y = await phone.aim_at(phone.button(name))
    await phone.page.touchscreen.tap(x, y)
    await between
    await phone.pause(300)
    await phone.page.touchscreen.tap(x + drift[0], y + drift[1])


async def test_an_evening_on_one_phone(ann, stage):
    await ann.tap("Add a player here")
    await ann.type("Bob")
    await ann.tap(ann.button("Bob"), "Head start")
    await ann.type("20")
    await ann.sees("head start 20")
    await ann.tap("Start the game")
    await ann.sees("Your turn, Ann")
    await ann.take_turn()
    await ann.sees("Your turn, Bob")
    await ann.tap("Table", "Last round")
    await ann.sees("Make round 1 the last?")
    await ann.tap("Last round")
    await ann.sees("Round 1 is the last")
    await expect(ann.sheets).to_have_count(0)
    await ann.take_turn()
    await ann.sees("A short game counts in the tally")
    first = stage.game

    await ann.tap("Play again")
    await ann.sees("Your turn, Bob")
    stage.jump_to(played(stage.game))
    await ann.tap("Review")
    await ann.sees(f"Ann scored {stage.game.cards[0].total}.")
    stage.start()
    await ann.sees("Your turn")
    await ann.sees("Winning chances")  # the next game takes the review from nobody
    await ann.tap("Close", "Table", "This table’s games", "Game 1")
    totals = sorted((str(card.total) for card in first.cards), key=int, reverse=True)
    await expect(ann.find(".ranking .total")).to_have_text(totals)


async def test_a_double_tap_counts_once(ann, stage):
    await ann.tap("Add a computer")
    await double_tap(ann, "Easy", between=expect(ann.sheets).to_have_count(0))
    await ann.tap(ann.find(".people .row").last, "Remove")
    await expect(ann.sheets).to_have_count(0)
    await ann.tap("Start the game")
    await double_tap(ann, "Roll 5", (25, 0), ann.sees("Roll 1/3"))
    await ann.press("r")
    await ann.sees("Roll 2/3")
    await ann.page.keyboard.press("r")
    await ann.tap("Chance")
    await ann.sees("Round 2/13")
    await double_tap(ann, "Undo", (38, 0), ann.sees("Roll 2/3"))
    await ann.tap(ann.die(1))
    await ann.sees("Roll 4 dice")
    assert sum(isinstance(move, Roll) for move in stage.game.moves) == 2


async def test_no_control_slides_under_a_finger(ann, stage):
    stage.start()
    await ann.sees("Round 1/13")
    await ann.page.evaluate("stopClock()")
    await ann.pause()
    stage.jump_to(played(stage.game))
    await ann.find(".afterwards").get_by_role("button", name="Undo").tap()
    await ann.tap("Play again")
    await ann.sees("Round 1/13")
    assert len(stage.table.earlier) == 1


async def test_two_fingers_hold_two_dice(ann, stage):
    stage.start()
    stage.roll(1, 2, 3, 4, 6)
    await ann.sees("Roll 1/3")
    points = [dict(zip("xy", await ann.aim_at(ann.die(n)), strict=True)) for n in (2, 3)]
    screen = await ann.page.context.new_cdp_session(ann.page)
    await screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points})
    await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await ann.sees("Roll 3 dice")
    assert stage.table.record.draft.held == {1, 2}


async def test_a_box_asks_before_a_zero_and_says_why_it_is_forbidden(ann, stage):
    await ann.tap("Rules", "Forced Yatzy")
    await expect(ann.sheets).to_have_count(0)
    await ann.tap("Start the game")
    await ann.sees("Round 1/15")
    stage.roll(2, 2, 3, 4, 6)
    await ann.sees("Roll 1/3")
    await ann.tap("Twos")
    await expect(ann.page.locator("#toast")).to_contain_text("Ones")
    await ann.tap("Ones")
    await ann.sees("Take 0 in Ones?")
    await ann.tap("Take 0")
    await ann.sees("Round 2/15")
    assert stage.game.cards[0].filled == {"ones": 0}


async def test_a_tip_is_asked_for_knowingly_and_stars_its_dice(ann, stage):
    stage.start()
    await ann.sees("Round 1/13")
    await ann.tap("Tip")
    await expect(ann.page.locator("#toast")).to_contain_text("Roll")
    stage.roll(6, 6, 1, 6, 6)
    await ann.sees("Roll 1/3")
    await ann.tap("Tip")
    await ann.sees("stays out of the high scores")
    assert not stage.table.record.assisted
    await ann.tap("Tip")
    await ann.hears("Keep 6-6-6-6")
    await expect(ann.page.locator(".die.tipped")).to_have_count(4)
    await ann.tap("Roll 5")
    await expect(ann.page.locator(".tipped")).to_have_count(0)


async def test_the_host_who_allows_tips_is_asked_once(ann, stage):
    stage.seat("Bob")
    stage.start()
    stage.roll(6, 6, 1, 6, 6)
    await ann.sees("Roll 1/3")
    await ann.tap("Tip")
    await ann.sees("Whoever takes one sets no high score")
    await ann.tap("Allow tips")
    await ann.hears("Keep 6-6-6-6")
    assert stage.table.record.assisted


async def test_real_dice_go_in_any_cell_and_can_be_moved(ann, stage):
    stage.seat("Bob")
    stage.start(SetDice(True), SetRules("house"))
    await ann.tap(*"55562", "Erase", "5")
    await ann.sees("+20")
    await ann.tap("Tip")
    await ann.sees("Allow tips for everyone")
    await ann.tap("Allow tips", "Roll 2")
    await ann.hears("Keep 5-5-5-5")
    await ann.tap(ann.find(".box.scores").filter(has_text="+20"))
    await ann.sees("Bob to play")
    await ann.sees("Card: Bob")
    await ann.tap("Full house", "25")
    await expect(ann.sheets).to_have_count(0)
    await ann.tap("Scorecard", "Bob, Sixes", "18")
    await ann.tap("Bob, Sixes 18")
    await ann.page.get_by_role("combobox", name="Player").select_option(label="Ann")
    await ann.tap("Move it here: 18")
    await until(lambda: "sixes" in stage.game.cards[0].filled)
    filled = [card.filled for card in stage.game.cards]
    assert filled == [{"fives": 20, "sixes": 18}, {"full-house": 25}]


async def test_no_roll_moves_a_box(ann, stage):
    async def places():
        return await ann.find(".box").evaluate_all("all => all.map((box) => box.offsetTop)")

    await ann.page.set_viewport_size({"width": 360, "height": 560})
    stage.start()
    await ann.sees("Round 1/13")
    before = await places()
    stage.roll(1, 2, 3, 4, 5)
    await ann.sees("+40")
    assert await places() == before


async def test_a_removed_player_is_told(ann, stage):
    stage.seat("Bob")
    stage.do(stage.table.host, Remove(stage.table.host_person.id))
    await expect(ann.page.locator("#toast")).to_have_text("Ann is no longer at the table.")


async def test_back_closes_one_sheet_at_a_time(ann, stage):
    stage.start()
    await ann.sees("Round 1/13")
    address = ann.page.url
    await ann.tap("How to play", "Close", "Table", "Ann", "Rename")
    for left in 2, 1, 0:
        await ann.page.go_back()
        await expect(ann.sheets).to_have_count(left)
    assert ann.page.url == address
    await ann.tap("How to play")
    await ann.sees("63")
    await ann.page.reload()
    await ann.page.wait_for_function("() => !history.state.depth")
    await ann.sees("Round 1/13")
