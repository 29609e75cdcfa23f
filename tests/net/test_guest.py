"""A terminal's client: its queue, its way back, its history, and its doubts about a server."""

import json
from contextlib import asynccontextmanager
from dataclasses import replace
from http import HTTPStatus

import pytest
from websockets.asyncio.server import serve

from tests.games import store_game
from tests.net.guests import play_out, serving, until
from yahtzee_tui.engine import Player
from yahtzee_tui.net.controller import RemoteController
from yahtzee_tui.net.farewells import Farewell, Reason
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.net.history import History
from yahtzee_tui.net.line import Unreachable
from yahtzee_tui.net.links import Link
from yahtzee_tui.net.protocol import VERSION, Start
from yahtzee_tui.play.controller import Refused
from yahtzee_tui.play.games import Games
from yahtzee_tui.play.intents import Enter, RollDice, SeeTip, ToggleHold, Undo
from yahtzee_tui.storage.settings import Settings


@pytest.fixture
async def join(store):
    guests = []

    async def join(link, name=None):
        guests.append(await Guest.join(link, store, Settings(), name))
        guests[-1].start()
        return guests[-1]

    yield join
    for guest in guests:
        await guest.leave()


async def ask(guest, *requests):
    for request in requests:
        guest.send(request)
    await guest.answered()


async def alone_at_a_table(site, join):
    guest = await join(site.link(), "Ann")
    await ask(guest, Start())
    return guest


def cut(site, guest):
    for visitor in site.server.rooms.find(guest.link.code).visitors:
        visitor._socket.transport.abort()


async def test_names_in_one_data_folder_get_their_own_seats_and_no_name_returns(join):
    async with serving() as site:
        ann = await join(site.link(), "Ann")
        await join(ann.link, "Bob")
        again = [await join(ann.link, name) for name in (None, "ANN", "Cy")]
        assert [guest.snapshot.role.seats for guest in again] == [{1}, {0}, {2}]


async def test_a_guest_whose_usual_name_is_taken_is_told_how_to_give_another(store):
    async with serving() as site:
        (ann,) = await site.table("Ann")
        with pytest.raises(Farewell, match=r"“Ann” is taken .* --name"):
            await Guest.join(site.link(ann.code), store, Settings(players=(Player("Ann"),)), None)


async def test_intents_sent_ahead_count_once_each_and_in_order(join):
    async with serving() as site:
        guest = await alone_at_a_table(site, join)
        controller, events = RemoteController(guest), []
        controller.watch(events.append)
        for intent in (RollDice(), ToggleHold(0), ToggleHold(4), ToggleHold(0), RollDice()):
            controller.send(intent)
        await guest.answered()
        view = controller.view
        assert (view.game.rolls_made, view.held, view.game.setup.seed) == (2, {4}, None)
        assert len(events) == 5
        controller.send(SeeTip())
        assert events[-1] == Refused("This game has no tips.")


@pytest.mark.parametrize("lost", ["request", "answer"])
async def test_a_move_on_a_link_that_drops_is_neither_lost_nor_doubled(join, lost):
    async with serving() as site:
        guest, refusals = await alone_at_a_table(site, join), []
        guest.refusal_watchers.append(refusals.append)
        room = site.server.rooms.find(guest.link.code)
        if lost == "request":
            cut(site, guest)
        else:
            room.visitors[0].refresh = lambda _dice_only: cut(site, guest)
        guest.send(RollDice())
        guest.send(ToggleHold(2))
        await until(lambda: guest.snapshot.record.draft.held == {2})
        assert (room.record.game.rolls_made, refusals) == (1, [])


async def test_moves_made_while_away_are_dropped_if_the_game_has_moved_on(join):
    async with serving() as site:
        guest, refusals = await alone_at_a_table(site, join), []
        guest.refusal_watchers.append(refusals.append)
        room = site.server.rooms.find(guest.link.code)
        cut(site, guest)
        await until(lambda: not guest.connected)
        guest.send(RollDice())
        guest.send(Enter("chance"))
        room.handle(RollDice(), room.step, room.seating.roster.members[0])
        await until(lambda: refusals)
        await guest.answered()
        assert (room.record.game.rolls_made, room.record.game.turns) == (1, ())


async def test_a_finished_game_is_in_the_history_once_and_follows_an_undo(join, store):
    async with serving() as site:
        guest = await alone_at_a_table(site, join)
        twin = await join(guest.link)
        while not (game := guest.snapshot.record.game).finished:
            assert store.count() == 0
            await ask(guest, RollDice())
            game = guest.snapshot.record.game
            await ask(guest, Enter(box := next(iter(game.card.legal_points(game.dice)))))
        await until(lambda: twin.history.game_id)
        assert (store.count(), store.load(guest.history.game_id).record.game) == (1, game)
        await ask(guest, Undo())
        assert store.count() == 0
        await ask(guest, RollDice(), Enter(box))
        kept = store.load(guest.history.game_id).record
        assert (store.count(), kept.game, kept.final) == (1, guest.snapshot.record.game, True)


async def test_a_player_who_missed_the_end_gets_the_game_and_a_watcher_does_not(join, store):
    async with serving() as site:
        (ann,) = await site.table("Ann", begun=False)
        guest = await join(site.link(ann.code), "Bob")
        await guest.leave()
        await ann.ask("start")
        watcher = await join(guest.link, "Cy")
        await ann.ask("leave", seat=1, stand_in=None)
        await play_out(ann)
        finished = ann.game
        await ann.ask("again")
        await until(lambda: watcher.snapshot.record.series)
        assert store.count() == 0
        await join(guest.link, "Bob")
        assert store.load(1).record.game == finished


@pytest.mark.parametrize(("best_of", "games"), [(3, 1), (None, 2)])
async def test_a_shared_series_hangs_together_but_is_not_continued_alone(store, best_of, games):
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob", begun=False)
        await ann.ask("series", best_of=best_of)
        await ann.ask("start")
        for _ in range(games):
            await play_out(ann, bob)
            History(store).follow(ann.snapshot.record)
            await ann.ask("again")
    standings = [store.load(number + 1).record.standing for number in range(games)]
    assert {standing.uid for standing in standings} == {standings[0].uid}
    assert (standings[-1].games, standings[-1].undecided) == (games, False)
    assert Games(store).to_continue() is None


async def test_a_server_cannot_replace_or_delete_a_game_whose_uid_it_knows(store):
    async with serving() as site:
        (ann,) = await site.table("Ann")
        unfinished = ann.snapshot.record
        await play_out(ann)
    own = store_game(store, ann.game)
    History(store).follow(replace(unfinished, uid=own.record.uid))
    assert store.load(own.id) == own


@asynccontextmanager
async def pretender(*replies, **options):
    async def answer(socket):
        await socket.recv()
        for reply in replies:
            await socket.send(json.dumps(reply))
        await socket.wait_closed()

    async with serve(answer, "127.0.0.1", 0, **options) as server:
        yield Link(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")


WELCOME = {
    "type": "welcome",
    "protocol": VERSION,
    "code": "a" * 9,
    "token": "0" * 32,
    "last_game": None,
}


@pytest.mark.parametrize(
    ("replies", "reason"),
    [
        ([WELCOME | {"protocol": VERSION + 1}], Reason.VERSION),
        ([WELCOME | {"code": "\x1b[2J"}], Reason.BAD_MESSAGE),
        ([WELCOME | {"last_game": {}}], Reason.BAD_MESSAGE),
        ([WELCOME, {"type": "state"}], Reason.BAD_MESSAGE),
        ([[]], Reason.BAD_MESSAGE),
        ([{"type": "bye", "reason": "full", "text": "\x1b]0;x\x07\n" * 999}], Reason.FULL),
    ],
)
async def test_what_a_server_sends_is_checked(join, replies, reason):
    async with pretender(*replies) as link:
        with pytest.raises(Farewell) as raised:
            await join(link, "Ann")
    assert raised.value.reason is reason
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) <= 300


async def test_neither_a_redirection_nor_a_proxy_of_the_environment_is_followed(join, monkeypatch):
    async with serving() as site:

        def redirect(socket, _request):
            response = socket.respond(HTTPStatus.FOUND, "")
            response.headers["Location"] = site.link().socket_url
            return response

        async with pretender(process_request=redirect) as link:
            with pytest.raises(Unreachable, match="has no table"):
                await join(link, "Ann")
            for name in ("ws_proxy", "http_proxy", "https_proxy"):
                monkeypatch.setenv(name, link.server)
            for name in ("no_proxy", "NO_PROXY"):
                monkeypatch.delenv(name, raising=False)
            assert (await join(site.link(), "Ann")).connected
