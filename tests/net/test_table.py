"""An evening at a shared table, as the protocol tells it."""

import json
from itertools import product

import pytest

from tests.net.guests import play_out, serving
from yahtzee_tui.engine import RULE_SETS, Level
from yahtzee_tui.engine.rule_description import build_rules, describe, rules_to_json
from yahtzee_tui.storage.records import read_exported
from yahtzee_tui.storage.settings import Pace


def names(client):
    return [player["name"] for player in client.state["players"]]


def person(name):
    return {"name": name, "bot": None}


async def test_seats_go_in_order_of_arrival_and_the_seventh_watches():
    async with serving() as site:
        host, *_others, last = await site.table(*"ABCDEFG", begun=False)
        assert names(host) == [*"ABCDEF"]
        assert (last.state["seats"], host.state["watchers"]) == ([], ["G"])
        assert "1 to 6" in await host.ask("join", player=person("G"))
        assert await host.ask("remove", name="c") is None
        assert await host.ask("join", player=person("G")) is None
        assert names(host) == [*"ABDEFG"]


async def test_the_lobby_takes_computers_a_series_new_names_and_a_familys_rules():
    rules = build_rules(describe(RULE_SETS["official"]) | {"name": "Ours", "upper_bonus": 50})
    async with serving() as site:
        ann, bob = await site.table("Ann", "", begun=False)
        for _ in range(2):
            await ann.ask("join", player={"name": "", "bot": "easy"})
        assert names(ann) == ["Ann", "Player 2", "Easy", "Easy 1"]
        assert await bob.ask("rename", seat=1, name="Bob") is None
        await ann.ask("rules", rules=rules_to_json(rules))
        await ann.ask("series", best_of=3)
        await ann.ask("start")
        await bob.catch_up()
        assert (bob.game.rules, bob.snapshot.record.series.best_of) == (rules, 3)
        assert (bob.snapshot.name, bob.state["seats"]) == ("Bob", [1])
        assert await ann.ask("start") == "The game has already begun."


@pytest.mark.parametrize("begun", [False, True])
async def test_a_guest_cannot_do_what_is_the_hosts_or_anothers(begun):
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob", begun=begun)
        before = dict(ann.state)
        for kind, fields in [
            ("start", {}),
            ("rules", {"rules": "yatzy"}),
            ("series", {"best_of": 3}),
            ("join", {"player": {"name": "", "bot": "easy"}}),
            ("remove", {"name": "Ann"}),
            ("rename", {"seat": 0, "name": "Fool"}),
            ("leave", {"seat": 0, "stand_in": "easy"}),
            ("roll", {}),
            ("end", {}),
            ("again", {}),
        ]:
            assert await bob.ask(kind, **fields), kind
        await ann.catch_up()
        assert ann.state == before


async def test_a_taken_name_is_refused_in_the_askers_language():
    async with serving() as site:
        (ann,) = await site.table("Ann")
        twin = await site.join(ann.code, "ANN", languages=["fr", "el-GR"])
        assert twin.bye["reason"] == "name"
        assert "«ANN»" in twin.bye["text"]


async def test_everyone_sees_each_roll_and_hold_and_a_move_counts_once():
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob")
        watcher = await site.join(ann.code, "Cy")
        step = ann.state["step"]
        assert await ann.ask("roll") is None
        assert "moved on" in await ann.ask("roll", step=step)
        await ann.ask("hold", position=3)
        for other in (bob, watcher):
            await other.catch_up()
            assert (other.game.dice, other.game.rolls_made) == (ann.game.dice, 1)
            assert other.snapshot.record.draft.held == {3}
            assert await other.ask("hold", position=0) == "It is not your turn."


async def test_undo_is_for_the_one_who_entered_until_the_next_roll():
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob")
        await ann.take_turn()
        await bob.catch_up()
        assert await bob.ask("undo") == "Only the player who made an entry can undo it."
        assert await ann.ask("undo") is None
        await ann.ask("enter", box="chance")
        await bob.catch_up()
        await bob.ask("roll")
        await ann.catch_up()
        assert "Too late" in await ann.ask("undo")


@pytest.mark.usefixtures("solved")
async def test_the_seed_comes_only_at_the_end_and_is_void_after_an_undo(store):
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob")
        page = await site.join(ann.code, "Cy", page=True)
        room = site.server.rooms.find(ann.code)
        seed = room.record.game.setup.seed
        assert seed.bit_length() > 64
        assert "seed" not in json.loads((await site.get(f"/t/{ann.code}/record.json"))[2])
        await play_out(ann, bob)
        await page.catch_up()
        assert [str(seed) in text for text in bob.heard + page.heard].count(True) == 1
        assert bob.game.setup.seed == seed
        download = read_exported((await site.get(f"/t/{ann.code}/record.json"))[2].encode())
        assert download.game == bob.game
        assert await bob.ask("undo") is None
        assert room.record.game.setup.seed not in (seed, None)
        assert store.count() == 0


@pytest.mark.usefixtures("solved")
@pytest.mark.parametrize("page", [False, True])
async def test_after_each_move_both_players_know_all_that_a_new_window_is_told(page):
    def without_chances(client):  # they come when they are ready
        return client.state | {"chances": None}

    moves = [("roll", {}), ("hold", {"position": 1}), ("roll", {}), ("enter", {"box": "chance"})]
    async with serving(connections_per_member=20) as site:
        ann = await site.join(name="Ann", page=page)
        bob = await site.join(ann.code, "Bob", page=page)
        await ann.ask("start")
        for mover, (kind, fields) in product((ann, bob), moves):
            assert await mover.ask(kind, **fields) is None
            for player in (ann, bob):
                await player.catch_up()
                known = without_chances(player)
                window = await site.join(ann.code, token=player.token, page=page)
                assert known == without_chances(window)


async def test_play_again_keeps_the_series_and_seats_those_who_waited():
    async with serving() as site:
        ann, bob, cy = await site.table("Ann", "Bob", "Cy")
        dee = await site.join(ann.code, "Dee")
        await bob.ask("leave", seat=1, stand_in=None)
        await ann.catch_up()
        await play_out(ann, bob, cy)
        assert await ann.ask("join", player=person("Dee")) is None
        assert await ann.ask("again") is None
        for client in (bob, cy, dee):
            await client.catch_up()
        assert names(ann) == ["Ann", "Cy", "Dee"]
        assert [client.state["seats"] for client in (ann, bob, cy, dee)] == [[0], [], [1], [2]]
        assert cy.snapshot.record.series.games == 1
        assert site.server.rooms.find(ann.code).record.game.setup.seed.bit_length() > 64


async def test_a_computer_plays_an_away_seat_until_its_player_returns():
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob")
        await bob.socket.close()
        await ann.wait_for(lambda state: state["away"] == [1])
        await ann.ask("leave", seat=1, stand_in="easy")
        await ann.take_turn()
        await ann.wait_for(lambda _state: len(ann.game.turns) == 2)
        assert ann.game.seats[1].stand_in is Level.EASY
        back = await site.join(ann.code, token=bob.token)
        assert (back.state["seats"], back.state["away"]) == ([1], [])
        assert back.game.seats[1].stand_in is None


@pytest.mark.parametrize(
    ("kind", "fields"), [("join", {"player": person("Bob")}), ("back", {"seat": 1})]
)
async def test_a_removed_player_stays_out_until_the_host_seats_the_name_again(kind, fields):
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob")
        await ann.ask("remove", name="Bob")
        assert (await bob.read_until("bye"))["reason"] == "removed"
        assert ann.game.seats[1].dropped
        assert (await site.join(ann.code, token=bob.token)).bye["reason"] == "removed"
        new_phone = await site.join(ann.code, "Bob")
        assert await new_phone.ask("back", seat=1)
        await ann.catch_up()
        await ann.ask(kind, **fields)
        await new_phone.catch_up()
        assert new_phone.state["seats"] == [1]
        assert not new_phone.game.seats[1].dropped


async def test_a_player_deputises_for_a_host_who_stays_away():
    async with serving(absent_host_seconds=0) as site:
        ann, bob = await site.table("Ann", "Bob")
        await ann.socket.close()
        await bob.wait_for(lambda state: state["away"] == [0])
        site.server.rooms.tick()
        assert await bob.ask("leave", seat=0, stand_in="easy") is None
        assert await bob.ask("remove", name="Ann")
        await site.join(ann.code, token=ann.token)
        await bob.catch_up()
        assert not bob.state["host"]


async def test_a_restarted_server_goes_on_where_it_was_even_in_a_computers_turn():
    async with serving(pace=Pace.SLOW) as site:
        (ann,) = await site.table("Ann", begun=False)
        await ann.ask("join", player={"name": "", "bot": "easy"})
        await ann.ask("start")
        await ann.take_turn()
    async with serving() as site:
        back = await site.join(ann.code, token=ann.token)
        assert back.game.turns[0] == ann.game.turns[0]
        assert "moved on" in await back.ask("undo", step=0)
        await back.wait_for(lambda _state: len(back.game.turns) == 2)


async def test_only_the_host_is_told_of_watchers_and_only_of_those_who_can_have_a_seat():
    async with serving() as site:
        ann, bob, *_others = await site.table("Ann", "Bob", "Cy", "Dee", "Eli", "Fay")
        await ann.ask("remove", name="Fay")
        for name in ("Gus", "Fay"):
            await site.join(ann.code, name)
        for client in (ann, bob):
            await client.catch_up()
        assert (ann.snapshot.newcomers, bob.snapshot.newcomers) == (("Fay",), ())


async def test_who_comes_back_on_another_phone_is_told_how_to_get_the_seat():
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob")
        await bob.socket.close()
        await ann.wait_for(lambda state: state["away"])
        assert "have the host remove the name" in (await site.join(ann.code, "Bob")).bye["text"]
