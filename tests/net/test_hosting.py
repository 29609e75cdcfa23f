"""The server inside the game, which serves the keyboard's own tables."""

import socket
from contextlib import closing

import pytest

from tests.net.sites import Guests, do, play, until
from tests.play.sitting import disk_full, start
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.net import connection
from yahtzee_tui.net.addresses import Address
from yahtzee_tui.net.hosting import Hosting
from yahtzee_tui.net.protocol import NoTable
from yahtzee_tui.net.server import CannotListen
from yahtzee_tui.play import actions
from yahtzee_tui.play.actions import CloseLink, EndGame, NewLink, RollDice, Start
from yahtzee_tui.play.games import Games


@pytest.fixture
async def hosting(games):
    hosting = Hosting(games)
    yield hosting
    await hosting.close()


@pytest.fixture
async def ann(games, hosting):
    controller = start(games)
    controller.start()
    await hosting.share(controller)
    return controller


@pytest.fixture
async def guests(ann, hosting):
    guests = Guests(Address("127.0.0.1", hosting.port))
    yield guests
    await guests.leave()


async def test_a_game_in_play_is_opened_to_a_guest_and_both_keep_it(games, ann, guests):
    bob = await guests.join(ann.table.code, "Bob")
    await do(ann, actions.DealIn(ann.table.people[1].id))
    await play(ann, bob)
    own = games.store.load(ann.game_id).record
    assert guests.store_of("Bob").load(bob.game_id).record.game.cards == own.game.cards
    await do(ann, Start())
    await until(lambda: bob.table.earlier)
    assert (await bob.earlier_game(own.uid)).game == own.game


async def test_a_guest_gets_no_other_game_of_the_keyboard_and_no_coming_dice(games, ann, guests):
    private = start(games)
    await do(private, RollDice())
    bob = await guests.join(ann.table.code, "Bob")
    await play(ann, turns=1)
    await do(ann, EndGame(), Start())
    await until(lambda: bob.table.earlier)
    assert (await bob.earlier_game(bob.table.earlier[0].uid)).game.setup.seed is None
    with pytest.raises(ValueError, match="no such game"):
        await bob.earlier_game(private.table.record.uid)
    with pytest.raises(NoTable, match="ask the host for the link"):
        await guests.join("new", "Eve")


async def test_it_serves_several_tables_and_listens_until_the_last_link_is_closed(
    games, hosting, ann, guests
):
    other = start(games, "Dee")
    await hosting.share(other)
    old = ann.table.code
    await do(ann, NewLink())
    assert (await guests.hello(old)).bye == "no-table"
    bob, eli = await guests.join(ann.table.code, "Bob"), await guests.join(other.table.code, "Eli")
    await do(ann, CloseLink())
    await until(lambda: bob.ended)
    await do(eli, actions.Rename(eli.table.people[1].id, "Elia"))
    await do(other, CloseLink())
    await until(lambda: eli.ended and not hosting.port)
    with pytest.raises(ConnectionRefusedError):
        await guests.dial()


async def test_a_link_lasts_from_one_evening_to_the_next(store, hosting, ann, guests):
    link, bob = hosting.link(ann.table), await guests.join(ann.table.code, "Bob")
    await do(ann, RollDice())
    await hosting.close()
    await until(lambda: not bob.connected)
    with closing(Games(store)) as games:
        again, hosting = games.to_continue(), Hosting(games)
        await hosting.share(again)
        assert hosting.link(again.table) == link
        await until(lambda: bob.connected)
        assert bob.table.game.dice == ann.table.game.dice
        await hosting.close()


async def test_a_busy_port_costs_no_game(games, hosting, ann):
    address, private = Address("127.0.0.1", hosting.port), start(games)
    await hosting.close()
    with socket.create_server(address):
        with pytest.raises(CannotListen, match="is in use"):
            await Hosting(games, address).share(private)
        assert not private.table.shared
        await hosting.share(games.by_id(ann.game_id))
        assert hosting.port != address.port


async def test_a_guest_is_told_that_the_host_cannot_save(games, ann, guests):
    bob = await guests.join(ann.table.code, "Bob")
    with disk_full(games):
        await do(ann, RollDice())
        await until(lambda: str(bob.table.warning) == "The disk is full.")
    await do(ann, RollDice())
    await until(lambda: bob.table.warning is None)


async def test_the_hosts_screens_keep_their_language_whatever_a_guest_speaks(ann, guests):
    spoken = set()
    ann.watch(lambda _event: spoken.add(current_language()))
    greek = await guests.hello(ann.table.code, languages=["el-GR"])
    await greek.act(actions.AddPerson("Bob"))
    assert spoken == {"en"}
    assert "σειρά" in (await greek.act(RollDice(), ann.table.step))["text"]


async def test_a_fault_in_a_guests_connection_ends_only_that(ann, guests, monkeypatch, caplog):
    bob = await guests.join(ann.table.code, "Bob")
    with monkeypatch.context() as patch:
        patch.setattr(connection, "outline", None)
        await do(ann, RollDice())
    await until(lambda: bob.table.game.dice)
    assert caplog.messages == ["A table could not be shown"]
    caplog.records.clear()
