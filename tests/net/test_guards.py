"""Who is kept out, and what the server will not put up with."""

import asyncio
import json
import math
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.net.guests import play_out, serving, until
from yahtzee_tui.engine import DEFAULT_RULES
from yahtzee_tui.engine.rule_description import build_rules, describe, rules_to_json
from yahtzee_tui.net import figures, links
from yahtzee_tui.net.limits import Rate
from yahtzee_tui.storage.errors import Obstacle, Unavailable
from yahtzee_tui.storage.rooms import RoomStore

WRONG = "aaaaaaaaa"
PROXY = "https://dice.example/play"


def via_proxy(address):
    """The first address is what the client claimed; the proxy adds the last."""
    return {"X-Forwarded-For": f"198.51.100.{time.monotonic_ns() % 250}, {address}"}


async def test_codes_have_40_bits_and_tokens_128_of_which_the_server_keeps_none(store):
    codes = [links.new_code() for _ in range(500)]
    assert min(map(len, codes)) * math.log2(len(set("".join(codes)))) >= 40
    async with serving() as site:
        (ann,) = await site.table("Ann")
        assert len(bytes.fromhex(ann.token)) == 16
        assert ann.token not in RoomStore(store.database).load(ann.code, 0).people


async def test_after_wrong_codes_only_a_token_opens_and_others_are_not_affected():
    async with serving(url=PROXY, wrong_codes=Rate(2, 0)) as site:
        (ann,) = await site.table("Ann")
        guesser = via_proxy("192.0.2.1")
        reasons = [(await site.join(WRONG, "Eve", guesser)).bye["reason"] for _ in range(3)]
        assert reasons == ["no-table", "no-table", "guessing"]
        assert (await site.join(ann.code, "Eve", via_proxy("192.0.2.1"))).bye[
            "reason"
        ] == "guessing"
        assert not (await site.join(ann.code, None, guesser, token=ann.token)).bye
        assert not (await site.join(ann.code, "Bob", via_proxy("192.0.2.2"))).bye


async def test_without_a_proxy_a_guesser_cannot_claim_another_address_nor_guess_by_http():
    async with serving(wrong_codes=Rate(2, 0)) as site:
        (ann,) = await site.table("Ann")
        assert (await site.get(f"/t/{ann.code.upper()}"))[0] == 200
        assert (await site.get(f"/t/{WRONG}"))[0] == 404
        assert (await site.get(f"/t/{WRONG}/record.json"))[0] == 404
        assert (await site.get(f"/t/{ann.code}/record.json"))[0] == 429
        assert (await site.join(ann.code, "Eve", via_proxy("192.0.2.9"))).bye[
            "reason"
        ] == "guessing"


async def test_only_the_tables_own_page_may_connect_from_a_browser():
    async with serving(url=PROXY) as site:
        for origin in (f"http://{site.address}", "https://dice.example"):
            await site.dial(origin=origin)
        for origin in (
            "https://other.example",
            "http://dice.example",
            "http://127.0.0.1:1",
            "null",
        ):
            with pytest.raises(InvalidStatus, match="403"):
                await site.dial(origin=origin)


async def test_a_web_site_that_points_its_domain_at_the_server_is_refused():
    async with serving() as site:
        reader, writer = await asyncio.open_connection(site.address.host, site.address.port)
        writer.write(
            b"GET /t/new HTTP/1.1\r\nHost: other.example\r\nOrigin: http://other.example\r\n"
            b"Upgrade: websocket\r\nConnection: Upgrade\r\n\r\n"
        )
        assert b" 403 " in await reader.readline()
        writer.close()


async def test_http_gives_the_page_under_a_strict_policy_and_no_other_file():
    async with serving() as site:
        status, headers, _body = await site.get("/")
        assert (status, headers["Location"]) == (303, "t/new")
        status, headers, body = await site.get("/t/new")
        assert (status, body[:15].lower()) == (200, "<!doctype html>")
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        for path in ("/static/../web.py", "/static/%2e%2e/web.py", "/static/", "/t/", "/t/a/b"):
            assert (await site.get(path))[0] == 404


async def test_another_protocol_version_is_told_so():
    async with serving() as site:
        assert "another version" in (await site.join(name="Ann", protocol=0)).bye["text"]


async def test_a_hosts_server_opens_no_tables_for_others():
    async with serving(opens_tables=False) as site:
        assert (await site.join(name="Eve")).bye["reason"] == "no-new-tables"


async def test_a_long_message_a_flood_or_silence_ends_only_that_connection():
    async with serving(messages=Rate(5, 0), hello_seconds=0.5) as site:
        ann, bob, cy = await site.table("Ann", "Bob", "Cy")
        silent = await site.dial(ann.code)
        await bob.send({"type": "ping", "padding": "x" * 5000})
        for _ in range(10):
            await cy.socket.send(json.dumps({"type": "ping"}))
            if (await cy.read_until("done", "bye"))["type"] == "bye":
                break
        assert cy.bye["reason"] == "too-fast"
        for client in (bob, silent):
            with pytest.raises(ConnectionClosed):
                await client.read_until("done")
        assert await ann.ask("roll") is None


async def test_a_client_that_does_not_read_is_dropped_and_holds_up_nobody(monkeypatch):
    async with serving() as site:
        ann, _bob = await site.table("Ann", "Bob")
        stuck = site.server.rooms.find(ann.code).visitors[1]._socket.transport
        monkeypatch.setattr(stuck, "get_write_buffer_size", lambda: 10**6)
        assert await ann.ask("roll") is None
        await ann.wait_for(lambda state: state["away"] == [1])


async def test_watchers_windows_and_tables_are_limited():
    async with serving(watchers=1, connections_per_member=2, tables=2) as site:
        (ann,) = await site.table("Ann")
        bob = await site.join(ann.code, "Bob")
        assert (await site.join(ann.code, "Cy")).bye["reason"] == "full"
        await bob.socket.close()
        await ann.wait_for(lambda state: not state["watchers"])
        assert not (await site.join(ann.code, "Cy")).bye
        for _ in range(2):
            await site.join(ann.code, token=ann.token)
        assert (await ann.read_until("bye"))["reason"] == "replaced"
        assert not (await site.join(name="Dee")).bye
        assert (await site.join(name="Eve")).bye["reason"] == "busy"


async def test_one_address_gets_only_so_many_connections_and_new_tables():
    async with serving(url=PROXY, connections_per_address=2, new_tables=Rate(1, 0)) as site:
        one = via_proxy("2001:db8::1")
        ann = await site.join("new", "Ann", one)
        assert (await site.join("new", "Ann", via_proxy("2001:db8::2"))).bye["reason"] == "busy"
        await site.clients[-1].socket.wait_closed()
        await ann.catch_up()
        assert not (await site.join(ann.code, "Bob", one)).bye
        third = await site.dial(ann.code, additional_headers=one)
        assert (await third.read_until("bye"))["reason"] == "busy"


async def start_rule_file(site, number):
    """The host, and the refusal if there is one."""
    (host,) = await site.table("Ann", begun=False)
    rules = build_rules(describe(DEFAULT_RULES) | {"name": f"Rules {number}"})
    await host.ask("rules", rules=rules_to_json(rules))
    return host, await host.ask("start")


async def test_only_so_many_rule_files_are_in_play_stored_ones_included():
    async with serving(rule_files=1, rule_file_seconds=0) as site:
        await start_rule_file(site, 1)
        stored, refusal = await start_rule_file(site, 2)
        assert refusal is None
    async with serving(rule_files=1) as site:
        assert (await start_rule_file(site, 1))[1] is None
        assert (await start_rule_file(site, 1))[1] is None
        host, refusal = await start_rule_file(site, 2)
        assert "too many rule files" in refusal
        await host.ask("rules", rules="official")
        assert await host.ask("start") is None
        assert (await site.join(stored.code, token=stored.token)).bye["reason"] == "busy"


@pytest.mark.usefixtures("solved")
async def test_once_chances_have_had_their_share_of_the_time_they_wait(monkeypatch):
    assessed = []

    def assess(_solution, game):
        time.sleep(0.02)  # longer than a tick of any platform's clock
        assessed.append(len(game.turns))
        return figures.Assessment({0: 0.5, 1: 0.5})

    monkeypatch.setattr(figures, "_assess", assess)
    async with serving(figure_seconds=Rate(0, 1e-6)) as site:
        ann, bob = await site.table("Ann", "Bob")
        page = await site.join(ann.code, "Cy", page=True)
        await page.wait_for(lambda state: state["chances"])
        await play_out(ann, bob)
    assert assessed == [0]


async def test_a_connection_beyond_the_limit_is_closed_before_it_says_a_word():
    async with serving(connections=1) as site:
        await site.table("Ann")
        reader, writer = await asyncio.open_connection(site.address.host, site.address.port)
        async with asyncio.timeout(5):
            assert await reader.read() == b""
        writer.close()


async def test_a_table_expires_in_memory_and_in_the_database(store):
    async with serving(lobby_seconds=0) as site:
        (ann,) = await site.table("Ann", begun=False)
        (bob,) = await site.table("Bob")
        site.server.rooms.tick()
        assert (await ann.read_until("bye"))["reason"] == "closed"
        await site.table("Cy", begun=False)
    async with serving() as site:
        await until(lambda: RoomStore(store.database).count() == 1)
        assert not (await site.join(bob.code, token=bob.token)).bye


async def test_a_table_that_cannot_be_saved_says_so_plays_on_and_is_saved_later(monkeypatch, store):
    def fail(_store, _room):
        raise Unavailable(Obstacle.FULL, store.database.path)

    async with serving() as site:
        (ann,) = await site.table("Ann")
        with monkeypatch.context() as patch:
            patch.setattr(RoomStore, "save", fail)
            await ann.take_turn()
            assert ann.state["unsaved"]
        site.server.rooms.tick()
    async with serving() as site:
        assert len((await site.join(ann.code, token=ann.token)).game.turns) == 1


@pytest.mark.parametrize(
    "damage",
    [
        "people = '[]'",
        "people = x'ff'",
        "record = '{}'",
        "people = json_set(people, '$.members', json('[]'))",
    ],
)
async def test_a_damaged_table_counts_as_none(store, damage):
    async with serving() as site:
        (ann,) = await site.table("Ann")
    store.database.write(lambda db: db.execute(f"UPDATE rooms SET {damage}"))
    async with serving() as site:
        assert (await site.join(ann.code, "Bob")).bye["reason"] == "no-table"
