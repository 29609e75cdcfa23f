"""An evening at a shared table, as people come, go, and share or change their devices."""

import dataclasses
from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.play.sitting import Evening
from yahtzee_tui.engine import Keep, Level, Player
from yahtzee_tui.i18n.catalogue import speaking
from yahtzee_tui.play import effects
from yahtzee_tui.play.actions import (
    AddComputer,
    AddPerson,
    Answer,
    CallLastRound,
    Claim,
    DealIn,
    EndGame,
    Enter,
    Lock,
    NewLink,
    OfferSeat,
    Remove,
    Rename,
    Reorder,
    RollDice,
    SeeReview,
    SetHeadStart,
    SetRules,
    SetTips,
    Sit,
    SitOut,
    StandIn,
    Start,
    TakeSeat,
    ToggleHold,
    Undo,
    Write,
)
from yahtzee_tui.play.live import Stale
from yahtzee_tui.play.permissions import MOST_MOVES, may
from yahtzee_tui.play.seating import players_to_remember, with_players
from yahtzee_tui.play.table import Table, decoded, encoded
from yahtzee_tui.views import board, results, seats
from yahtzee_tui.views.names import short_names, shortened


def begun(names="Ann,Bob", turns=0, **settings):
    evening = Evening(names, **settings)
    evening.do(evening.table.host, Start())
    evening.play(turns)
    return evening


def told(evening, device):
    return [notice.text for notice in seats.notices(evening.seen_by(device))]


def button(evening, device, name, label):
    (seat,) = (each for each in seats.panel(evening.seen_by(device)).seats if each.name == name)
    return next(each for each in seat.buttons if each.label == label)


@pytest.mark.parametrize(
    ("action", "allowed"),
    [
        (RollDice(), "Cy"),
        (Undo(), "Bob"),
        (StandIn("2", Level.EASY), "Ann Bob"),
        (SitOut("3"), "Ann Cy"),
        (Rename("3", "Cyril"), "Ann Cy"),
        (Remove("2"), "Ann Bob"),
        (OfferSeat("2"), "Bob"),
        (AddComputer(Level.EASY), "Ann"),
        (DealIn("4"), "Ann"),
        (CallLastRound(), "Ann"),
        (EndGame(), "Ann"),
        (SetTips(True), "Ann"),
        (NewLink(), "Ann"),
        (SetRules("yacht"), ""),
    ],
)
def test_who_may_do_what(action, allowed):
    evening = begun("Ann,Bob,Cy", turns=2)
    evening.arrive("Di")
    devices = ["Ann", "Bob", "Cy", "Di", "stranger"]
    assert [each for each in devices if may(evening.table, each, action)] == allowed.split()


def test_a_device_plays_for_several_people_and_says_whose_turn_it_is():
    evening = Evening("Ann")
    evening.arrive("Bob", "phone")
    evening.arrive("Kid", "phone")
    evening.do("Ann", Start())
    calls = []
    for _turn in range(3):
        calls.append([board.turn_view(evening.seen_by(each)).call for each in ("Ann", "phone")])
        evening.play(1)
    assert calls == [
        ["Your turn", "Ann to play"],
        ["Bob to play", "Your turn, Bob"],
        ["Kid to play", "Your turn, Kid"],
    ]


def test_a_code_moves_a_seat_once_with_its_dice_its_holds_and_the_table():
    evening = begun()
    evening.do("Ann", RollDice(), ToggleHold(2), OfferSeat("1"))
    dice, (handover,) = evening.game.dice, evening.table.handovers
    assert evening.seen_by("Bob").table.handovers == ()
    assert evening.refuses("laptop", TakeSeat("aaaaaaaaa"), "wrong")
    evening.do("laptop", TakeSeat(f" {handover.code[:3].upper()} {handover.code[3:]}"))
    turn = board.turn_view(evening.seen_by("laptop"))
    assert (turn.mine, turn.dice, turn.held, evening.table.host) == (True, dice, {2}, "laptop")
    assert evening.refuses("Ann", RollDice(), "not your turn")
    assert evening.refuses("Bob", TakeSeat(handover.code), "used")


@pytest.mark.parametrize(("who", "host"), [("1", "laptop"), ("3", "Ann")])
def test_the_table_goes_with_its_host_from_a_shared_device(who, host):
    evening = Evening()
    evening.arrive("Kid", "Ann")
    evening.do("Ann", Reorder("3", up=True), Reorder("3", up=True), OfferSeat(who))
    evening.do("laptop", TakeSeat(evening.table.handovers[0].code))
    assert (evening.table.host, evening.table.host_person.name) == (host, "Ann")


@pytest.mark.parametrize("label", ["Remove", "Sit out"])
async def test_leaving_with_turns_left_says_what_it_costs_and_offers_a_stand_in(label):
    evening = begun("Ann,Bob,Cy", turns=37)
    evening.drop("Bob")
    leaving = button(evening, "Ann", "Bob", label)
    assert leaving.question.endswith("That card can then no longer win.")
    assert [each.label for each in leaving.choices] == ["Let the computer play", label]
    evening.do("Ann", leaving.choices[0].action)
    assert evening.game.contenders == (0, 1, 2)


def test_the_earlier_games_star_the_winner_though_a_leaver_had_more():
    evening = Evening()
    evening.do("Ann", SetHeadStart("2", 200), Start())
    evening.play(2)
    evening.do("Bob", Remove("2"))
    evening.play()
    ann, bob = (card.total for card in evening.game.cards)
    assert ann < bob
    assert results.history(evening.table).games[0].scores == f"★ Ann ({ann}), Bob ({bob})"
    assert results.scores_line(evening.table.record).endswith(f": Ann ({ann}), Bob ({bob})")


@pytest.mark.parametrize(
    ("names", "width", "short"),
    [
        ("Maria Marina Mariana Marilena", 3, "Mia Min Man Men"),
        ("Maria Marina Mariana Marilena", 5, "Maria Marin Mna Maril"),
        ("Christina Christiana Christoforos", 7, "Chr…ina Chr…ana Chri…os"),
        ("Κωνσταντίνος Κωνσταντίνα", 4, "Κος Κνα"),
    ],
)
def test_names_that_begin_alike_are_told_apart_by_their_own_letters(names, width, short):
    assert shortened(tuple(names.split()), width) == tuple(short.split())


def test_a_host_is_out_only_after_two_minutes_away_and_only_until_they_are_back():
    evening = begun()
    evening.play(1)
    evening.wait(100)
    evening.drop("Ann")
    evening.wait(30)
    assert evening.refuses("Bob", EndGame())
    evening.wait(100)
    assert evening.table.is_run_by("Bob")
    evening.connect("Ann")
    assert evening.refuses("Bob", EndGame())


def test_a_code_that_is_cancelled_moves_nothing():
    evening = begun()
    evening.do("Ann", OfferSeat("1"))
    (notice,) = seats.notices(evening.seen_by("Ann"))
    assert evening.refuses("Bob", notice.buttons[0].action)
    evening.do("Ann", notice.buttons[0].action)
    assert evening.refuses("laptop", TakeSeat(notice.code), "wrong")


def test_the_seat_of_a_dead_device_moves_when_another_player_confirms():
    evening = begun("Ann,Bob,Cy")
    evening.do("new", Claim("1"))
    assert evening.refuses("Bob", Answer("new", True))
    evening.drop("Ann")
    assert evening.refuses("new", Answer("new", True))
    assert told(evening, "Bob") == ["Another device asks to play for Ann. Is that right?"]
    evening.do("Bob", Answer("new", True))
    evening.do("new", RollDice(), EndGame())


def test_whatever_would_end_the_game_says_so_first():
    evening = begun(turns=24)
    assert "ends the game" not in button(evening, "Ann", "Bob", "Remove").question
    evening.play(1)
    evening.drop("Bob")
    for label in ("Remove", "Sit out"):
        assert "ends the game" in button(evening, "Ann", "Bob", label).question


def test_one_who_is_removed_stays_out_and_newcomers_then_wait_for_a_yes():
    evening = begun("Ann,Bob,Pest")
    evening.do("Ann", Remove("3"))
    evening.do("Pest", AddPerson("Pest"))
    assert (evening.seen_by("Pest").table.people, evening.seen_by("Pest").table.record) == (
        (),
        None,
    )
    assert evening.refuses("Pest", Claim("2"), "let you in")
    evening.do("Ann", Answer("Pest", False))
    assert evening.refuses("Pest", AddPerson("Other"), "said no")
    evening.arrive("Di")
    assert evening.refuses("Bob", Answer("Di", True))
    evening.do("Ann", Answer("Di", True))
    assert [person.name for person in evening.table.here] == ["Ann", "Bob", "Di"]


def test_after_two_minutes_the_others_are_told_and_may_let_a_computer_play():
    evening, stand_in = begun("Ann,Bob,Cy", turns=1), StandIn("2", Level.HARD)
    evening.wait(100)
    assert (told(evening, "Cy"), may(evening.table, "Cy", stand_in)) == ([], False)
    evening.drop("Bob")
    evening.connect("Bob")
    evening.wait(20)
    assert told(evening, "Cy") == ["Bob has not played for 2 minutes."]
    assert may(evening.table, "Cy", stand_in)
    assert not may(evening.table, "Cy", EndGame())
    evening.do("Bob", RollDice())
    assert told(evening, "Cy") == []


def test_the_others_act_for_a_host_who_walks_off_but_remove_nobody():
    evening = Evening("Ann,Bob,Cy")
    assert evening.refuses("Bob", Start(), "up to the host")
    evening.wait(120)
    for action in (Remove("3"), Remove("1"), NewLink(), Rename("3", "Fool")):
        assert evening.refuses("Bob", action)
    evening.do("Bob", Claim("1"), SitOut("1"), Start())
    assert evening.table.person("1").device == "Ann"
    evening.do("Ann", Sit("1"))
    assert evening.refuses("Bob", EndGame(), "up to the host")


def test_joining_twice_seats_once():
    evening = Evening()
    evening.do("Bob", AddPerson("bob"))
    assert len(evening.table.people) == 2
    assert evening.refuses("other", AddPerson("Bob"), "Two players")


def test_a_seventh_takes_over_the_card_of_one_who_was_removed_or_sits_down_next_game():
    evening = begun("A,B,C,D,E,F", turns=8)
    evening.arrive("G")
    assert evening.refuses("G", Sit("7"), "six seats")
    evening.do("A", Remove("2"))
    assert may(evening.table, "G", Sit("7"))
    card = evening.game.cards[1]
    evening.do("A", button(evening, "A", "G", "Give G the card of B").action)
    assert (evening.game.players[1].name, evening.game.cards[1]) == ("G", card)
    evening.play()
    assert not evening.table.record.may_rank(1)
    evening.do("A", Start())
    assert "".join(player.name for player in evening.game.players) == "ACDEFG"


def test_who_is_removed_between_games_is_gone():
    evening = begun("Ann,Bob,Cy", turns=99)
    evening.do("Ann", AddComputer(Level.EASY), Remove("4"), Remove("2"), Start())
    assert [player.name for player in evening.game.players] == ["Ann", "Cy"]


def test_tallies_follow_people_and_not_names():
    evening = begun("Ann,Bob,Cy", turns=99)
    bobs = evening.game.cards[1].total
    evening.do("Cy", Remove("3"))
    evening.do("Bob", Rename("2", "Cy"))
    evening.do("Ann", Start())
    evening.play()
    evening.do("Bob", Rename("2", "Bob"))
    bobs += evening.game.cards[1].total
    assert {each.id: each.points for each in evening.table.record.standing.tallies}["2"] == bobs
    history = results.history(evening.table)
    assert len(history.games) == 2
    assert next(each.figures for each in history.tally if each.name == "Bob").endswith(
        f"{bobs} points"
    )


@pytest.mark.parametrize("width", [3, 7, 10])
def test_colours_and_tags_are_stable_and_plainly_theirs(width):
    evening = begun("Ann,Bob,Κωνσταντίνος,Κωνσταντίνα", turns=99)

    def looks():
        tags = short_names(evening.table, width)
        return [(tags[who], evening.table.person(who).colour) for who in "34"]

    before = looks()
    evening.do("Ann", Remove("2"), Reorder("4", up=True), Start())
    assert looks() == before
    assert [tag[-2:] for tag, _colour in before] == ["ος", "να"]


def test_an_unnamed_player_who_is_moved_down_is_the_same_person():
    table = with_players(Table(), [Player(""), Player("Bob")])
    table = effects.applied(table, table.host, Reorder("1", up=False))
    assert [each.name for each in effects.started(table).game.players] == ["Bob", "Player 1"]
    assert [each.name for each in players_to_remember(table)] == ["Bob", "Player 1"]


def test_computers_are_named_in_each_viewers_language_and_told_apart():
    evening = Evening("Ann")
    with speaking("el"):
        evening.do("Ann", AddComputer(Level.CHAMPION), *[AddComputer(Level.EASY)] * 4, Start())
        for width in (3, 7):
            assert len(set(short_names(evening.table, width).values())) == 6
    names = [each.name for each in board.contestants(evening.seen_by("Ann"), evening.game)]
    assert names == ["Ann", "Champion", "Easy 1", "Easy 2", "Easy 3", "Easy 4"]


async def test_a_stand_in_holds_until_the_player_takes_the_seat_back():
    evening = begun()
    evening.do("Bob", StandIn("2", Level.EASY))
    evening.drop("Bob")
    evening.connect("Bob")
    evening.do("Ann", EndGame(), Start())
    assert evening.game.seats[1].stand_in == Level.EASY
    (notice,) = seats.notices(evening.seen_by("Bob"))
    evening.do("Bob", notice.buttons[0].action)
    assert evening.game.seats[1].stand_in is None


async def test_undo_lasts_until_a_person_rolls_and_the_chances_wait_as_long():
    evening = Evening()
    evening.do("Ann", AddComputer(Level.EASY), Reorder("3", up=True), Start(), RollDice())
    before = board.cards_to_weigh(evening.game)
    evening.do("Ann", Enter("chance"))
    for choice in (Keep(()), "chance"):
        record = effects.computer_step(evening.table.record, choice)
        evening.live.change(replace(evening.table, record=record))
        assert may(evening.table, "Ann", Undo())
        assert board.cards_to_weigh(evening.game) == before
    evening.do("Bob", RollDice())
    assert evening.refuses("Ann", Undo(), "Too late")
    assert list(board.cards_to_weigh(evening.game).values()) == list(evening.game.cards)


def test_the_last_entry_can_be_undone_for_a_minute_and_the_seed_is_secret_as_long():
    evening = begun(turns=99)
    assert may(evening.table, "Bob", Undo())
    assert evening.seen_by("Bob").table.record.game.setup.seed is None
    record = evening.table.record
    record = dataclasses.replace(record, played=record.played - timedelta(seconds=61))
    evening.open(replace(evening.table, record=record))
    assert evening.refuses("Bob", Undo(), "final")
    assert evening.seen_by("Bob").table.record.game.setup.seed.bit_length() > 64


def test_the_review_ends_undo_for_everyone():
    evening = begun(turns=99)
    evening.do("Ann", SeeReview())
    assert evening.refuses("Bob", Undo(), "final")


def test_real_dice_are_written_by_their_players_device_or_the_hosts():
    evening = begun("Ann,Bob,Cy", real_dice=True)
    evening.do("Cy", Write(2, "threes", points=12))
    evening.do("Ann", Write(1, "ones", points=2))
    assert evening.refuses("Bob", Write(2, "ones", points=1))
    assert [card.total for card in evening.game.cards] == [0, 2, 12]


def test_a_move_that_is_sent_again_counts_once():
    evening = begun()
    for action in (RollDice(), ToggleHold(0), RollDice()):
        step = evening.table.step
        evening.live.act("Ann", action, step)
        with pytest.raises(Stale):
            evening.live.act("Ann", action, step)
    assert (evening.game.rolls_made, evening.table.record.draft.held) == (2, {0})


def test_coming_and_going_is_bounded_and_the_game_still_goes_on():
    evening = begun()
    while may(evening.table, "Bob", SitOut("2")):
        evening.do("Bob", SitOut("2"))
        if may(evening.table, "Bob", Sit("2")):
            evening.do("Bob", Sit("2"))
    assert len(evening.game.moves) <= MOST_MOVES + 1
    evening.play()
    assert evening.game.finished


def test_a_table_is_read_as_it_was_written():
    evening = begun("Ann,Bob,Cy", turns=99, best_of=3)
    evening.do("Ann", Remove("3"), Start(), OfferSeat("1"))
    table = evening.table
    assert decoded(encoded(table)) == (replace(table, record=None), table.record.uid)


def test_a_tag_never_shows_half_a_flag():
    assert shortened(("ab🇬🇷", "🇬🇷🇨🇾x")) == ("ab", "🇬🇷")


def test_a_host_whose_seat_was_taken_unasked_takes_it_back_with_the_table():
    evening = begun(turns=99)
    evening.wait(121)
    evening.do("Bob", Claim("1"))
    assert evening.table.host == "Ann"
    evening.drop("Ann")
    evening.do("second tab", Claim("1"))
    evening.do("Bob", Answer("second tab", True))
    evening.do("second tab", Lock(True))
    evening.do("Ann", Claim("1"))
    assert (evening.table.host, evening.table.person("1").device) == ("Ann", "Ann")


def test_a_host_who_leaves_passes_the_table_on():
    evening = Evening("Ann,Bob,Cy")
    evening.do("Ann", Remove("1"))
    assert evening.table.host == "Bob"


def test_whoever_acts_for_the_host_decides_nothing_for_a_player_who_is_there():
    evening = begun("Ann,Bob,Cy", turns=1)
    evening.drop("Ann")
    evening.wait(121)
    assert may(evening.table, "Bob", SitOut("1"))
    assert not may(evening.table, "Bob", SitOut("3"))
    assert not may(evening.table, "Bob", StandIn("3", Level.EASY))


def test_undoing_a_removal_that_ended_the_game_brings_the_player_back():
    evening = begun(turns=25)
    evening.do("Ann", Remove("2"), Undo())
    assert (evening.table.awaited, evening.game.player.name) == ("Ann", "Bob")


async def test_dice_that_a_stand_in_showed_before_an_undo_keep_a_seat_out_of_the_high_scores():
    evening = begun()
    evening.do("Bob", StandIn("2", Level.EASY))
    evening.play(1)
    record = effects.computer_step(evening.table.record, Keep(()))
    evening.live.change(replace(evening.table, record=record))
    evening.do("Ann", Undo())
    evening.do("Bob", Sit("2"))
    evening.play()
    assert [evening.table.record.may_rank(seat) for seat in (0, 1)] == [True, False]


def test_no_id_is_given_twice_and_no_game_alone_is_a_win():
    evening = begun("Ann", turns=99)
    evening.arrive("Bob")
    evening.do("Bob", Remove("2"))
    evening.arrive("Gran")
    assert evening.refuses("Ann", Remove("2"), "no such player")
    assert [each.wins for each in evening.table.record.standing.tallies] == [0]


def test_asks_of_devices_that_have_gone_keep_nobody_out():
    evening = Evening("Ann")
    evening.do("Ann", Lock(True))
    for number in range(30):
        evening.do(f"pest {number}", AddPerson(f"Pest {number}"))
    evening.arrive("Gran")
    assert evening.table.asks[-1].name == "Gran"
    assert len(evening.table.asks) <= 10
