"""The board of one device at a shared table."""

import pytest

from tests.play.sitting import Evening
from tests.ui.driving import NARROW, playing
from yahtzee_tui.engine import Refusal
from yahtzee_tui.play import actions
from yahtzee_tui.play.controller import Controller, Refused


class Device(Controller):
    def __init__(self, evening, name):
        super().__init__(evening.table, name)
        self._evening = evening
        evening.live.watchers.append(lambda: self._show(evening.table.seen_by(name)))

    def send(self, action):
        try:
            self._evening.do(self.device, action)
        except Refusal as refusal:
            self._tell(Refused(str(refusal)))


def begun(names="Ann,Bob", **settings):
    evening = Evening(names, **settings)
    evening.do("Ann", actions.Start())
    return evening


async def test_it_tells_who_is_away_rings_on_my_turn_and_leaves_tips_to_the_host(monkeypatch):
    evening, bells = begun(), []
    async with playing(lambda games: Device(evening, "Bob"), coach=True) as hands:
        monkeypatch.setattr(hands.app, "bell", lambda: bells.append("ring"))
        evening.drop("Ann")
        await hands.until_shown("Waiting for Ann, who is away.")
        await hands.press("a")
        assert "It is not your turn." in hands.text
        assert not bells

        await hands.press("s")
        evening.play(1)
        await hands.until_shown("Your turn: Esc goes back to the game.")
        assert bells == ["ring"]
        await hands.press("escape", "space", "t")
        assert "Tips are off at this table." in hands.text

        hands.controller.connected = False
        evening.connect("Ann")
        await hands.until_shown("Reconnecting")


async def test_a_device_with_two_people_calls_each_by_name():
    evening = Evening("Ann,Bob")
    evening.arrive("Cy", device="Bob")
    evening.do("Ann", actions.Start())
    async with playing(lambda games: Device(evening, "Bob"), NARROW) as hands:
        evening.play(1)
        await hands.until_shown("Your turn, Bob!")
        await hands.take_turn()
        assert "Your turn, Cy!" in hands.text


async def test_the_wait_is_shown_and_answered_by_a_click_or_by_keys():
    evening = begun("Ann,Bob,Cy")
    async with playing(lambda games: Device(evening, "Cy")) as hands:
        evening.wait(125)
        await hands.until_shown("Ann has not played for 2 minutes.")
        await hands.click("Let the computer play")
        assert evening.game.computer
        evening.do("Ann", actions.Sit(evening.id("Ann")))
        evening.play(1)
        evening.wait(125)
        await hands.until_shown("Bob has not played")
        await hands.press("exclamation_mark", "1")
        assert evening.game.seats[1].stand_in


async def test_with_real_dice_a_guest_writes_only_their_own_card_at_any_time():
    evening = begun(real_dice=True)
    async with playing(lambda games: Device(evening, "Bob")) as hands:
        await hands.click_at(hands.find("Ann", below=10)[0] + 2, hands.find("Threes")[1])
        assert hands.screen == "Board"
        await hands.press("c", "9", "enter")
        assert [card.filled for card in evening.game.cards] == [{}, {"threes": 9}]


async def test_a_guest_renames_themselves_and_no_open_menu_hides_the_start():
    evening = Evening("Ann,Bob")
    async with playing(lambda games: Device(evening, "Bob")) as hands:
        await hands.press("n", *"Rob", "enter", "1")
        assert [person.name for person in evening.table.people] == ["Ann", "Rob"]
        assert hands.screen == "Question"
        evening.do("Ann", actions.Start())
        await hands.until_shown("Round 1/13")


async def test_a_device_is_told_when_it_loses_a_seat():
    evening = begun("Ann,Bob,Cy")
    async with playing(lambda games: Device(evening, "Bob")) as hands:
        evening.do("Cy", actions.Claim(evening.id("Bob")))
        evening.do("Ann", actions.Answer("Cy", True))
        await hands.until_shown("Bob now plays on another device.")


@pytest.mark.parametrize("key", ["s", "question_mark", "p"])
async def test_a_guest_who_is_removed_beneath_another_page_is_told_and_back_at_the_door(key):
    evening = begun("Ann,Bob,Cy")
    async with playing(lambda games: Device(evening, "Bob")) as hands:
        await hands.press(key)
        evening.do("Ann", actions.Remove(evening.id("Bob")))
        await hands.until_shown("The host lets newcomers in.")
        assert "Bob is no longer at the table." in hands.words


async def test_a_watcher_sees_no_review_while_the_last_entry_can_be_undone():
    evening = begun("Ann")
    evening.arrive("Bob")
    evening.play(13)
    async with playing(lambda games: Device(evening, "Bob")) as hands:
        await hands.press("escape", "s", "v")
        assert hands.screen == "Scorecard"
        assert "The review opens once the last entry stands." in hands.words


async def test_a_board_that_was_covered_gets_the_keypad_of_the_next_game():
    evening = begun()
    async with playing(lambda games: Device(evening, "Bob")) as hands:
        await hands.press("s")
        evening.do("Ann", actions.EndGame(), actions.SetDice(True), actions.Start())
        await hands.press("escape")
        await hands.until_shown("Clear")
