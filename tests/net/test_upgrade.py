"""The tables that the second release stored go on, under their links and with their tokens."""

import json
import shutil
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from tests.net.sites import Guests, do, play, serving
from yahtzee_tui.engine import Level
from yahtzee_tui.net.addresses import Address
from yahtzee_tui.net.hosting import Hosting
from yahtzee_tui.play.actions import Start
from yahtzee_tui.play.table import Table
from yahtzee_tui.storage import schema
from yahtzee_tui.storage.tickets import Tickets

DATA = Path(__file__).parents[1] / "data"
FACTS = json.loads((DATA / "tables-v2.json").read_text())


@pytest.fixture(autouse=True)
def old_file(home):
    home.mkdir()
    return shutil.copy(DATA / "tables-v2.sqlite3", home / "games.sqlite3")


async def come_back(site, room, name):
    code, token = FACTS[room]["code"], FACTS[room]["tokens"][name]
    Tickets(site.store_of(name).database).keep(f"{site.url}/t/{code}", token, name)
    return await site.join(code, on=name)


async def test_a_served_game_goes_on_in_mid_turn_with_its_series_and_its_last_game(store):
    async with serving() as site:
        ann, bob, cy = [await come_back(site, "playing", name) for name in ("Ann", "Bob", "Cy")]
        table = cy.table
        assert [(each.name, each.seated) for each in table.people] == [
            ("Ann", True),
            ("Bob", True),
            ("Cy", False),
        ]
        assert (table.host, table.awaited) == (ann.device, bob.device)
        assert list(table.game.dice) == FACTS["playing"]["dice"]
        assert table.record.draft.held == {3}
        last = await cy.earlier_game(table.earlier[0].uid)
        assert [card.total for card in last.game.cards] == [41, 55]
        await play(ann, bob)
        assert (ann.table.record.standing.games, len(ann.table.results)) == (2, 2)
    assert "rooms" not in store.database.read(schema.table_names)


async def test_a_served_lobby_keeps_its_seats_and_its_rules():
    async with serving() as site:
        dee = await come_back(site, "lobby", "Dee")
        await do(dee, Start())
        game = dee.table.game
        assert game.rules.key == "yatzy"
        assert [(each.name, each.bot) for each in game.players] == [
            ("Dee", None),
            ("Eli", None),
            ("Hard", Level.HARD),
        ]


async def test_a_hosted_game_is_in_the_history_and_its_guest_keeps_the_seat(games):
    mum, hosting = games.to_continue(), Hosting(games)
    assert (mum.table.code, list(mum.table.game.dice)) == (
        FACTS["hosted"]["code"],
        FACTS["hosted"]["dice"],
    )
    await hosting.share(mum)
    guests = Guests(Address("127.0.0.1", hosting.port))
    await play(mum, await come_back(guests, "hosted", "Dad"))
    assert games.store.load(mum.game_id).record.game.winners
    await guests.leave()
    await hosting.close()


@pytest.mark.parametrize("deleted", [False, True])
def test_a_hosts_finished_game_is_not_stored_a_second_time(old_file, games, deleted):
    with closing(sqlite3.connect(old_file)) as db, db:
        (game,) = db.execute(
            "SELECT json_extract(people, '$.last_game') FROM rooms WHERE code = ?",
            [FACTS["playing"]["code"]],
        ).fetchone()
        db.execute("UPDATE rooms SET record = ? WHERE code = ?", [game, FACTS["hosted"]["code"]])
        uid = sha256(json.loads(game)["head"]["uid"].encode()).hexdigest()[:16]
        db.executemany("INSERT INTO games VALUES (1, ?, 1, '')", [] if deleted else [[uid]])
    table = games.to_host(Table(), any_host=True).table
    assert [[tally.points for tally in result.tallies] for result in table.results] == [[41, 55]]
    assert games.store.count() == (0 if deleted else 1)


async def test_a_damaged_room_costs_only_itself(old_file):
    with closing(sqlite3.connect(old_file)) as db, db:
        db.execute("UPDATE rooms SET record = '{}' WHERE code = ?", [FACTS["playing"]["code"]])
    async with serving() as site:
        assert (await site.hello(FACTS["playing"]["code"])).bye == "no-table"
        assert (await come_back(site, "lobby", "Eli")).table.seated
