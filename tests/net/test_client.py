"""A terminal at a table that runs elsewhere: its seats, its requests and its history."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import reduce
from operator import getitem

import pytest
from websockets.asyncio.server import serve

from tests.games import new_game
from tests.net.sites import Guests, do, in_step, play, refusals, until
from tests.play.sitting import Evening
from yahtzee_tui.engine import BadInput, Refusal
from yahtzee_tui.engine.record import new_uid
from yahtzee_tui.net import client, protocol
from yahtzee_tui.net.addresses import Address
from yahtzee_tui.net.connection import Connection
from yahtzee_tui.net.history import GuestHistory
from yahtzee_tui.net.protocol import Closed, State, Welcome
from yahtzee_tui.play import actions
from yahtzee_tui.play.actions import AddComputer, EndGame, RollDice, Start, ToggleHold, Undo
from yahtzee_tui.play.controller import Refused
from yahtzee_tui.play.table import encoded
from yahtzee_tui.storage.errors import Unavailable
from yahtzee_tui.storage.records import stored
from yahtzee_tui.views import seats
from yahtzee_tui.views.offers import Viewpoint


def names_of(terminal):
    return [person.name for person in terminal.table.people_of(terminal.device)]


def cut_once(monkeypatch, kind):
    """The server's next message of that kind is lost with its connection."""
    send = Connection._send

    def cutting(connection, message):
        if isinstance(message, kind):
            monkeypatch.setattr(Connection, "_send", send)
            connection._socket.transport.abort()
        send(connection, message)

    monkeypatch.setattr(Connection, "_send", cutting)


def finished_game():
    evening = Evening()
    evening.do("Ann", Start())
    evening.play()
    return evening


async def test_names_on_one_machine_are_devices_of_their_own_and_each_comes_back(site):
    ann = await site.join("new", "Ann", "Al", on="one")
    bob = await site.join(ann.link.code, "Bob", on="one")
    assert (names_of(ann), names_of(bob)) == (["Ann", "Al"], ["Bob"])
    assert (await site.join(ann.link.code, on="one")).device == bob.device
    again = await site.join(ann.link.code, "al", on="one")
    assert (again.device, len(again.table.people)) == (ann.device, 3)


async def test_two_who_wait_to_be_let_in_on_one_machine_are_two_devices(site):
    (ann,) = await site.table("Ann")
    await do(ann, actions.Lock(True))
    for name in ("Bob", "Cy"):
        await site.join(ann.link.code, name, on="one")
    await until(lambda: [ask.name for ask in ann.table.asks] == ["Bob", "Cy"])


@pytest.mark.parametrize("lost", [Welcome, protocol.Done])
async def test_who_is_cut_off_while_joining_is_seated_once(site, monkeypatch, lost):
    cut_once(monkeypatch, lost)
    with pytest.raises(Refusal, match="cannot be reached"):
        await site.join("new", "Ann")
    (shared,) = site.tables.open.values()
    ann = await site.join("new" if lost is Welcome else shared.shown.code, "Ann")
    assert (ann.table.uid, ann.table.host) == (shared.shown.uid, ann.device)
    assert (names_of(ann), len(ann.table.people)) == (["Ann"], 1)


async def test_a_taken_name_is_refused_unless_its_device_is_away_and_the_table_agrees(site):
    ann, bob = await site.table("Ann", "Bob")
    with pytest.raises(BadInput, match="give another with --name"):
        await site.join(ann.link.code, "Bob", on="other")
    await bob.leave()
    await until(lambda: bob.device not in ann.table.present)
    other = await site.join(ann.link.code, "Bob", on="other")
    await do(ann, actions.Answer(other.device, True))
    await until(lambda: names_of(other) == ["Bob"])


async def test_a_link_with_a_one_time_code_moves_the_seat(site):
    (ann,) = await site.table("Ann")
    await do(ann, RollDice(), actions.OfferSeat(ann.table.people[0].id))
    other = await site.join(ann.link.code, on="other", handover=ann.table.handovers[0].code)
    assert (names_of(other), other.table.game.dice) == (["Ann"], ann.table.game.dice)


async def test_members_survive_a_changed_link_and_nobody_else_does(site):
    ann, bob, cy = await site.table("Ann", "Bob", "Cy")
    old = ann.link.code
    stranger = await site.hello(old)
    await cy.leave()
    await do(ann, actions.NewLink())
    new = ann.link.code
    await stranger.hear("bye")
    assert new != old
    assert new not in str(stranger.heard)
    assert (await site.hello(old)).bye == "no-table"
    assert (await site.get(f"/t/{old}/record.json"))[0] == 404
    await until(lambda: bob.link.code == new)
    assert names_of(await site.join(new, on="Cy")) == ["Cy"]
    assert (await site.join(old, on="Cy")).link.code == new


async def test_actions_sent_ahead_count_once_each_and_in_order(site):
    (ann,) = await site.table("Ann")
    await do(ann, RollDice(), ToggleHold(0), ToggleHold(1), ToggleHold(0), RollDice())
    assert (ann.table.game.rolls_made, ann.table.game.moves[-1].kept) == (2, {1})
    assert ann.table.game.setup.seed is None


@pytest.mark.parametrize("lost", ["request", "answer"])
async def test_a_move_on_a_link_that_drops_is_neither_lost_nor_doubled(site, monkeypatch, lost):
    (ann,) = await site.table("Ann")
    if lost == "request":
        ann._socket.transport.abort()
    else:
        cut_once(monkeypatch, State)
    await do(ann, RollDice())
    assert ann.table.game.rolls_made == 1


async def test_anything_else_on_a_link_that_drops_is_visibly_refused(site):
    (ann,) = await site.table("Ann", begun=False)
    ann._socket.transport.abort()
    assert "may not have been done" in (await refusals(ann, AddComputer("easy")))[0]
    assert "cannot be reached" in (await refusals(ann, Start()))[0]
    await until(lambda: ann.connected)
    assert (len(ann.table.people), ann.table.game) == (1, None)


async def test_a_move_for_dice_that_have_changed_is_refused(site):
    (ann,) = await site.table("Ann")
    window, events = await site.join(ann.link.code, "Ann"), []
    for terminal in (ann, window):
        terminal.watch(events.append)
        terminal.send(RollDice())
    await until(lambda: not (ann._queue or window._queue))
    await in_step(ann, window)
    (refusal,) = (event for event in events if isinstance(event, Refused))
    assert ("moved on" in refusal.text, ann.table.game.rolls_made) == (True, 1)


async def test_a_finished_game_is_in_the_history_once_and_follows_an_undo(site):
    ann, bob = await site.table("Ann", "Bob")
    watcher, history = await site.join(ann.link.code, "Cy"), site.store_of("Ann")
    await play(ann, bob, watcher)
    assert history.load(ann.game_id).record.final
    assert (watcher.game_id, site.store_of("Cy").count()) == (None, 0)
    await do(bob, Undo())
    await in_step(ann, bob)
    assert not history.load(ann.game_id).record.game.winners
    assert history.count(unfinished_only=True) == 0
    await play(ann, bob)
    await do(ann, actions.SeeReview())
    assert history.load(ann.game_id).record.game == ann.table.record.game
    assert (history.count(), ann.table.record.game.setup.seed is None) == (1, False)


async def test_the_seed_reaches_the_history_even_if_the_next_game_begins_at_once(site):
    (ann,) = await site.table("Ann")
    await play(ann)
    await do(ann, Start())
    await until(lambda: site.store_of("Ann").load(1).record.game.setup.seed)


async def test_a_correction_reaches_the_history(site):
    (ann,) = await site.table("Ann", begun=False)
    await do(ann, actions.SetDice(True), Start(), actions.Write(0, "chance", points=20), EndGame())
    await do(ann, actions.Correct(0, "chance", actions.Write(0, "chance", points=22)))
    assert site.store_of("Ann").load(ann.game_id).record.game.cards[0].total == 22


async def test_a_deleted_game_is_never_stored_again_and_a_missed_one_is(site):
    ann, bob = await site.table("Ann", "Bob")
    await play(ann, bob, turns=2)
    await bob.leave()
    await do(ann, EndGame())
    site.store_of("Ann").delete(ann.game_id)
    await do(await site.join(ann.link.code, "Ann"), Start())
    for name in ("Ann", "Bob"):
        await site.join(ann.link.code, name)
    await until(site.store_of("Bob").count)
    assert site.store_of("Ann").count() == 0


async def test_a_history_that_cannot_be_written_says_so_and_is_tried_again(site, monkeypatch):
    def fail(*_arguments):
        raise Unavailable("The disk is full.")

    (ann,) = await site.table("Ann")
    await play(ann, turns=1)
    with monkeypatch.context() as patch:
        patch.setattr(site.store_of("Ann"), "save", fail)
        await do(ann, EndGame())
        assert str(ann.table.warning) == str(ann.unsaved()) == "The disk is full."
    assert (ann.unsaved(), site.store_of("Ann").count()) == (None, 1)


def test_a_server_can_neither_flood_a_history_nor_touch_another_game_in_it(store):
    record, history = finished_game().table.record, GuestHistory(store)
    own = store.save(record, 0)
    other = store.save(replace(record, game=new_game(players="Cy"), uid="other", final=True), 0)
    for uid in (record.uid, "other"):
        history.follow(replace(record, uid=uid, amended=record.played.replace(2999)))
    for _ in range(124):
        history.follow(replace(record, uid=new_uid()))
    assert (store.load(own.id), store.load(other.id), store.count()) == (own, other, 2 + 5)
    for _ in range(11):
        history.count_action()
    history.follow(replace(record, uid=new_uid()))
    assert store.count() == 2 + 6


def test_a_shared_series_is_not_offered_to_be_continued_alone(store):
    evening = Evening(best_of=3)
    evening.do("Ann", Start())
    evening.play()
    GuestHistory(store).follow(evening.table.record)
    assert (store.count(), store.count(unfinished_only=True)) == (1, 0)


@asynccontextmanager
async def saying(*replies, **options):
    async def answer(socket):
        await socket.recv()
        for reply in replies:
            await socket.send(reply if isinstance(reply, str) else protocol.encode(reply).decode())
        await socket.wait_closed()

    async with serve(answer, "127.0.0.1", 0, **options) as server:
        guests = Guests(Address(*server.sockets[0].getsockname()))
        yield guests
        await guests.leave()


WELCOME = Welcome(protocol.VERSION, "k7mq2xw9p", "")


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        (["[" * 100_000], "does not understand"),
        ([Welcome(protocol.VERSION, "../other", "")], "does not understand"),
        ([Welcome(99, "k7mq2xw9p", "")], "another version"),
        ([WELCOME, State()], "does not understand"),
        ([WELCOME, State("{}", None)], "does not understand"),
        ([protocol.Bye("other", "{x}\x1b[2J!")], r"\A\{x\}[^\x1b]*!\Z"),
    ],
)
async def test_what_a_server_sends_is_checked(replies, words):
    async with saying(*replies) as guests:
        with pytest.raises(Closed, match=words):
            await guests.join("new", "Ann")


async def test_neither_a_redirection_nor_a_proxy_of_the_environment_is_followed(site, monkeypatch):
    def redirect(socket, _request):
        response = socket.respond(302, "")
        response.headers["Location"] = f"ws://{site.address}/t/new"
        return response

    monkeypatch.setenv("http_proxy", site.url)
    async with saying(process_request=redirect) as guests:
        with pytest.raises(Refusal, match="has no table at this link"):
            await guests.join("new", "Ann")
    assert not site.tables.open


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from places_in(value[key], (*path, key))


def test_a_state_with_any_part_wrong_is_drawn_safely_or_not_at_all():
    evening = finished_game()
    evening.do("Ann", Start(), actions.OfferSeat("1"))
    evening.do("Cy", actions.Claim("2"))
    evening.play(turns=2)
    seen = evening.table.seen_by("Ann")
    text, accepted = f'{{"table": {encoded(seen)}, "record": {stored(seen.record)}}}', 0
    for *path, last in filter(None, places_in(json.loads(text))):
        for wrong in (None, True, -1, 10**30, "", "9", "\x1b[2J", "0001-01-01T00:00:00", [], {}):
            parts = json.loads(text)
            reduce(getitem, path, parts)[last] = wrong
            try:
                table = client._updated(seen, State(*map(json.dumps, parts.values())))
            except Closed:
                continue
            viewpoint, accepted = Viewpoint(table, "Ann"), accepted + 1
            texts = [notice.text for notice in seats.notices(viewpoint)]
            texts += [person.name for person in table.people]
            assert "\x1b" not in "".join([*texts, seats.panel(viewpoint).status])
    assert accepted > 20


async def test_a_server_that_turns_to_nonsense_ends_the_visit_in_one_line():
    table = Evening().table
    async with saying(WELCOME, State(encoded(table), None), State(record="{}")) as guests:
        with pytest.raises(Closed, match="does not understand"):
            await asyncio.wait_for(guests.join("new", "Cy"), 5)
