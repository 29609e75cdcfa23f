from datetime import date

import pytest

from tests.games import new_game, played
from tests.ui.driving import NARROW, at, playing
from yahtzee_tui.engine import Leave, Level, Player
from yahtzee_tui.engine.record import Record
from yahtzee_tui.play.controller import Changed, Controller, Refused
from yahtzee_tui.play.roles import Role
from yahtzee_tui.play.view import View
from yahtzee_tui.ui.screens.players.people import likeliest_seat

GAME = played(new_game(players="Ann,Bob"), 4)


def offers(hands):
    return "".join(
        each.label.plain[0] for each in hands.app.screen.query(".menu > *") if each.display
    )


async def test_bob_goes_to_bed_in_three_keys_and_comes_back():
    async with playing(at(GAME)) as hands:
        await hands.press("p", "2", "c")
        assert (hands.screen, hands.game.seats[1].stand_in) == ("Board", Level.MEDIUM)
        await hands.until_shown("Bob has left. The computer plays on (Medium).")
        await hands.press("p", "down", "v", "c")
        assert hands.game.seats[1].stand_in == Level.HARD
        await hands.press("p", "2", "b")
        assert not hands.game.seats[1].gone


async def test_the_mouse_alone_drops_a_seat_and_the_last_player_cannot_follow():
    async with playing(at(GAME), size=NARROW) as hands:
        await hands.press("p")
        await hands.click("2 Bob")
        await hands.click("the turns are dropped")
        assert hands.game.contenders == (0,)
        await hands.press("p", "l")
        assert offers(hands) == "crjave"
        assert "has left" in hands.line_with("2 Bob")
        await hands.click("Close")
        assert (hands.screen, hands.game.contenders) == ("Board", (0,))


async def test_grandma_joins_after_a_refused_name_and_plays_the_missed_turns_first():
    async with playing(at(GAME)) as hands:
        await hands.press("p", "j", *"bob", "enter")
        assert "Two players are called “bob”" in hands.text
        await hands.press(*["backspace"] * 3, *"queen1", "enter")
        assert (hands.screen, hands.game.player, hands.game.round) == ("Board", Player("queen1"), 1)
        assert "Two players" not in hands.text


async def test_a_name_is_corrected_and_escape_takes_one_step_back():
    async with playing(at(GAME)) as hands:
        await hands.press("p", "r", *"Zoe", "escape")
        assert offers(hands) == "clrjave"
        await hands.press("2", "r", *"Rob", "enter")
        assert [player.name for player in hands.game.players] == ["Ann", "Rob"]


async def test_a_name_must_be_new_and_not_empty_and_an_unchanged_one_changes_nothing():
    async with playing(at(GAME), size=NARROW) as hands:
        await hands.press("p", "r", *"BOB", "enter")
        assert "Two players are called" in hands.words
        await hands.press(*["backspace"] * 3, "enter")
        assert (hands.screen, hands.cut_off()) == ("NameDialog", [])
        await hands.press("escape", "r", "enter")
        assert (hands.screen, hands.game.players) == ("PlayersDialog", GAME.players)


def test_the_dialog_opens_on_a_person_while_the_computer_plays():
    game = played(new_game(players="bot:easy,Ann,Bob"), 3)
    assert likeliest_seat(View(Record(game))) == 1
    assert likeliest_seat(View(Record(played(game, 2)))) == 2


async def test_computers_join_up_to_six_seats():
    async with playing(at(played(new_game(players="A,B,C,D"), 0)), size=NARROW) as hands:
        await hands.press("p", "a", "p", "a", "p", "6")
        assert [player.name for player in hands.game.players[4:]] == ["Medium", "Medium 1"]
        assert offers(hands) == "lre"


async def test_ending_asks_first():
    async with playing(at(GAME)) as hands:
        await hands.press("p", "e")
        assert "Close" not in hands.text
        await hands.press("enter")
        assert "Close" in hands.text
        assert (hands.screen, hands.game.finished) == ("PlayersDialog", False)
        await hands.press("e", "y")
        await hands.until(lambda: hands.screen == "Results")
        assert hands.app.store.load(1).record.game.ended_early


async def test_a_daily_game_can_only_be_ended():
    async with playing(at(played(new_game(), 1), daily=date(2026, 1, 1))) as hands:
        await hands.press("p")
        assert offers(hands) == "e"


class FarTable(Controller):
    """It answers only when the test says so."""

    def __init__(self, role, away=frozenset()):
        super().__init__(View(Record(GAME), role, shared=True, away=away))
        self.sent = []

    def send(self, intent):
        self.sent.append(intent)

    def start(self):
        pass

    pause = start

    def show(self, game):
        self._tell(Changed(self.view._replace(record=Record(game))))


@pytest.mark.parametrize(
    ("role", "for_ann", "for_bob"),
    [
        (Role(frozenset({0}), host=True), "clr+ave", "clr+ave"),
        (Role(frozenset({1})), "+", "clr+v"),
        (Role(), "+", "+"),
    ],
)
async def test_a_shared_table_offers_only_what_the_viewer_may_do(role, for_ann, for_bob):
    async with playing(lambda games: FarTable(role)) as hands:
        await hands.press("p", "1")
        assert offers(hands) == for_ann
        await hands.press("2")
        assert offers(hands) == for_bob


async def test_the_host_has_a_computer_play_for_whoever_is_away_and_waits_for_the_answer():
    table = FarTable(Role(frozenset({0}), host=True), away=frozenset({1}))
    async with playing(lambda games: table) as hands:
        await hands.press("p")
        assert "away" in hands.line_with("▸2 Bob")
        await hands.press("c")
        table._tell(Refused("No link."))
        await hands.until_shown("No link.")
        await hands.press("c")
        table.show(later := played(GAME, 1))
        await hands.settled()
        assert str(later.cards[0].total) in hands.line_with("1 Ann")
        assert table.sent == [Leave(1, Level.MEDIUM)] * 2
        table.show(later.apply(table.sent[0]))
        await hands.until(lambda: hands.screen == "Board")
