from dataclasses import replace

from tests.games import new_game, played, seats
from tests.play.sitting import (
    computers_play,
    do,
    finish,
    game_of,
    refusals,
    refused,
    start,
    take_turns,
)
from yahtzee_tui.engine import (
    Keep,
    Leave,
    Level,
)
from yahtzee_tui.engine.record import Record
from yahtzee_tui.play import effects
from yahtzee_tui.play.actions import (
    AddPerson,
    Answer,
    CallLastRound,
    Claim,
    CloseLink,
    EndGame,
    NewLink,
    Remove,
    Rename,
    RollDice,
    SeeTip,
    SetHeadStart,
    SetTips,
    Sit,
    SitOut,
    StandIn,
    Start,
    ToggleHold,
    Undo,
)
from yahtzee_tui.play.seating import with_players
from yahtzee_tui.play.table import KEYBOARD, Table, table_for
from yahtzee_tui.storage.statistics import Statistics


async def test_a_stand_in_takes_over_in_mid_turn_and_gives_the_seat_back(games, window):
    controller = start(games, "Ann,Bob", seed=None)
    do(controller, RollDice(), ToggleHold(0), StandIn("1", Level.MEDIUM))
    assert (await computers_play(controller)).player.name == "Bob"
    do(controller, Sit("1"))
    finish(controller)
    record = window().by_id(1).table.record
    assert [(record.is_rated(seat), record.may_rank(seat)) for seat in (0, 1)] == [
        (False, False),
        (True, True),
    ]


def test_the_holds_of_one_who_leaves_do_not_pass_to_the_next(games):
    controller = start(games, "Ann,Bob")
    do(controller, RollDice(), ToggleHold(0), AddPerson("Cy"))
    assert controller.table.record.draft.held == {0}
    do(controller, SitOut("1"), RollDice())
    assert controller.table.record.draft.held == set()


def test_a_name_that_is_taken_is_refused_in_words(games):
    controller = start(games, "Ann,Bob")
    taken = ["Two players are called “ANN”: give each their own name."]
    assert refusals(controller, AddPerson("ANN")) == taken
    assert refusals(controller, Rename("2", "ANN")) == taken


def test_an_early_end_is_stored_ranks_nobody_and_can_be_undone(games, window):
    controller = start(games, "Ann,Bob", seed=None)
    before = take_turns(controller, 25)
    do(controller, EndGame())
    record = window().by_id(1).table.record
    assert (record.game.ended_early, record.may_rank(0)) == (True, False)
    assert window().to_continue() is None
    assert do(controller, Undo()) == before


def test_an_early_end_that_is_undone_after_quitting_keeps_the_holds(games, window):
    do(start(games), RollDice(), ToggleHold(2), EndGame())
    controller = window().by_id(1)
    do(controller, Undo())
    assert controller.table.record.draft.held == {2}


def test_leaving_that_finishes_the_game_can_be_undone(games):
    controller = start(games, "Ann,Bob")
    before = take_turns(controller, 25)
    assert do(controller, SitOut("2")).finished
    assert do(controller, Undo()) == before


def test_one_who_comes_back_to_a_stand_ins_holds_is_not_ranked():
    record = Record(new_game().roll().apply(Leave(0, Level.EXPERT)))
    record = effects.computer_step(record, Keep(record.game.dice[:1]))
    record = effects.applied(table_for(record), KEYBOARD, Sit("ann")).record
    assert record.draft.held == {0}
    assert not replace(record, game=played(record.game)).may_rank(0)


def test_one_who_left_and_comes_back_gets_the_tally_back(games):
    controller = start(games, "Ann,Bob")
    take_turns(controller, 4)
    do(controller, Remove("2"))
    first = finish(controller).cards[1].total
    do(controller, Start(), AddPerson("bob"))
    second = finish(controller).cards[1].total
    tallies = controller.table.record.standing.tallies
    assert [tally.points for tally in tallies if tally.name != "Ann"] == [first + second]


def test_playing_again_keeps_the_rules_and_the_tally_and_passes_the_start_on(games):
    controller, starters, points = start(games, "Ann,Bob,Cy", "yacht"), [], 0
    for _ in range(4):
        starters.append(game_of(controller).player.name)
        points += finish(controller).cards[0].total
        do(controller, Start())
    record = controller.table.record
    assert starters == ["Ann", "Bob", "Cy", "Ann"]
    assert (record.game.rules.key, record.seed_chosen, record.standing.games) == ("yacht", False, 4)
    assert {t.name: t.points for t in record.standing.tallies}["Ann"] == points
    assert len({games.store.load(game_id).record.game.setup.seed for game_id in (1, 2, 3, 4)}) == 4


def test_the_next_game_seats_those_who_stayed(games):
    controller = start(games, "Ann,Bob,Cy")
    do(controller, SitOut("2"), AddPerson("Di"), StandIn("1", Level.EASY))
    game = do(controller, EndGame(), Start())
    assert [player.name for player in game.players] == ["Ann", "Cy", "Di"]
    assert (game.player.name, game.seats[0].stand_in) == ("Cy", Level.EASY)
    assert controller.table.record.standing.games == 0


def test_a_series_survives_quitting_after_each_game_and_then_starts_anew(games, window):
    controller = start(games, "Ann,Bob", "yacht", best_of=3)
    finish(controller)
    while waiting := window().to_continue():
        controller = waiting
        do(controller, Start())
        finish(controller)
    standing = controller.table.record.standing
    assert standing.winners
    assert games.store.count() == standing.games >= 2
    do(controller, Start())
    assert (controller.table.record.standing.games, controller.table.record.series.best_of) == (
        0,
        3,
    )


def test_a_series_begins_when_a_friend_sits_down_with_one_player(games):
    controller = start(games, best_of=3)
    assert controller.table.record.series is None
    do(controller, RollDice(), AddPerson("Bob"))
    assert controller.table.record.series.best_of == 3


def test_a_head_start_counts_for_the_win_and_not_in_the_records(games):
    controller = start(games, "Ann,Bob", seed=None)
    do(controller, EndGame(), SetHeadStart("2", 200), Start())
    game = finish(controller)
    assert [winner.name for winner in game.winners] == ["Bob"]
    scores = Statistics(games.store.database).high_scores(game.rules, 9)
    assert {each.name: each.total for each in scores}["Bob"] == game.cards[1].total - 200


def test_a_last_round_gives_everyone_as_many_turns_and_counts_only_in_the_tally(games, window):
    controller = start(games, "Ann,Bob,Cy", seed=None)
    take_turns(controller, 7)
    do(controller, CallLastRound())
    finish(controller)
    record = window().by_id(1).table.record
    assert [len(card.filled) for card in record.game.cards] == [3, 3, 3]
    assert (record.standing.games, bool(record.game.winners)) == (1, True)
    assert Statistics(games.store.database).high_scores(record.game.rules, 9) == []


def test_tips_are_on_offer_to_one_person_and_else_once_they_are_allowed(games):
    do(start(games, "Ann,bot:easy"), RollDice(), SeeTip())
    controller = start(games, "Ann,Bob")
    do(controller, RollDice())
    assert refused(controller, SeeTip(), "Tips are off")
    do(controller, SetTips(True), SeeTip())


def test_a_game_that_is_opened_to_others_gets_secret_dice_and_stays_on_offer(games, window):
    controller = start(games, "Ann,Bob")
    rolled = do(controller, RollDice(), NewLink()).dice
    controller.live.act("phone", Claim("2"))
    do(controller, Answer("phone", True))
    do(start(games, "Cy"), NewLink())
    again = window().by_id(1)
    assert again.live.table.record.game.setup.seed.bit_length() > 64
    assert (again.table.code, again.table.people) == (
        controller.table.code,
        controller.table.people,
    )
    assert (game_of(again).dice, again.table.people[1].device) == (rolled, "phone")
    do(again, CloseLink())
    assert window().to_host(Table(), any_host=True).table.people[0].name == "Cy"
    assert not window().by_id(1).table.shared


def test_a_seat_that_left_is_not_ranked():
    record = Record(played(played(new_game(players="Ann,Bob"), 4).apply(Leave(1))))
    assert [record.may_rank(seat) for seat in (0, 1)] == [True, False]


def test_a_table_that_is_reopened_has_its_earlier_games_and_no_unplayed_one(games, window):
    controller = start(games, "Ann,Bob,Cy")
    finish(controller)
    do(controller, Remove("3"), Start(), EndGame(), Start())
    finish(controller)
    do(controller, Start(), RollDice())
    table = window().to_continue().table
    assert table.results == controller.table.results
    assert (len(table.results), games.store.count(), len(table.here)) == (2, 3, 2)


def test_hosting_again_gives_the_familys_link_and_seats_who_is_asked_for(games, window):
    controller = start(games, "Ann,Kid")
    do(controller, NewLink())
    finish(controller)
    again = window().to_host(with_players(Table(), seats("Ann,bot:expert"))).table
    assert (again.code, len(again.results)) == (controller.table.code, 1)
    assert [each.name or each.bot for each in again.here] == ["Ann", "Kid", "expert"]
