"""Who is kept out, what the server will not put up with, and what it says over plain HTTP."""

import asyncio
import json
import random
import socket
from typing import get_args

import pytest
from websockets.exceptions import ConnectionClosed

from tests.net.sites import Guests, do, play, serving, until
from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import Address
from yahtzee_tui.net.limits import Rate
from yahtzee_tui.play import actions
from yahtzee_tui.play.actions import AddPerson, RollDice
from yahtzee_tui.storage.records import read_exported

WRONG = "aaaaaaaaa"
PROXY = "https://dice.example/play"


def via_proxy(address):
    """The first address is what the client claimed; the proxy adds the last."""
    claimed = f"198.51.100.{random.randrange(250)}"
    return {"additional_headers": {"X-Forwarded-For": f"{claimed}, {address}"}}


async def test_after_wrong_codes_only_a_member_gets_in_and_others_are_not_affected():
    async with serving(url=PROXY, wrong_codes=Rate(2, 0)) as site:
        (ann,) = await site.table("Ann")
        codes = [WRONG, WRONG, WRONG, ann.link.code]
        reasons = [(await site.hello(code, **via_proxy("192.0.2.1"))).bye for code in codes]
        assert reasons == ["no-table", "no-table", "busy", "busy"]
        assert not (await site.hello(ann.link.code, ann._token, **via_proxy("192.0.2.1"))).bye
        assert not (await site.hello(ann.link.code, **via_proxy("192.0.2.2"))).bye


async def test_without_a_proxy_a_guesser_cannot_claim_another_address_nor_guess_by_http():
    async with serving(wrong_codes=Rate(2, 0)) as site:
        code = (await site.table("Ann"))[0].link.code
        paths = [code, WRONG, f"{WRONG}/record.json", f"{code}/record.json", code, WRONG]
        statuses = [(await site.get(f"/t/{path}"))[0] for path in paths]
        assert statuses == [200, 404, 404, 429, 429, 429]
        assert (await site.hello(code, **via_proxy("192.0.2.9"))).bye == "busy"


async def test_only_the_tables_own_page_may_connect_and_any_other_is_told_what_to_pass():
    async with serving(url=PROXY) as site:
        for origin in ("https://other.example", "http://dice.example", "http://127.0.0.1:1"):
            assert f"--url {origin}" in (await site.hello(origin=origin)).heard[-1]["text"]
        with socket.create_connection(site.address) as direct:
            renamed = Guests(Address("pi.lan", 5656))
            bare = await renamed.hello(origin=renamed.url, sock=direct)
            assert "--url http://pi.lan:5656" in bare.heard[-1]["text"]
            await bare.socket.close()
        assert not site.tables.open
        for origin in (site.url, "https://dice.example"):
            assert not (await site.hello(origin=origin)).bye


async def test_http_gives_the_page_under_a_strict_policy_and_no_other_file(site):
    status, headers, body = await site.get("/t/new")
    assert (status, body[:15].lower()) == (200, "<!doctype html>")
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert (f" ws://{site.address} " in policy, "unsafe" in policy) == (True, False)
    for path in ("/static/../web.py", "/static/%2e%2e/web.py", "/static/", "/t/", "/t/a/b"):
        assert (await site.get(path))[0] == 404


async def test_head_and_post_are_answered_as_such(site):
    status, headers, body = await site.get("/t/new", "HEAD")
    assert (status, int(headers["Content-Length"]) > 0, body) == (200, True, "")
    for content in ("", "a=1"):
        length = f"Content-Length: {len(content)}\r\n"
        status, headers, _body = await site.get("/t/new", "POST", length, content)
        assert (status, headers["Allow"]) == (405, "GET, HEAD")


@pytest.mark.parametrize("path", ["/t/abc.", "/t/abc)", "/t/abc%20", "/T/ABC", "/t/abc%E2%80%9D"])
async def test_a_link_as_a_message_leaves_it_leads_to_its_table(site, path):
    status, headers, _body = await site.get(path)
    assert (status, headers["Location"]) == (303, "../t/abc")


async def test_a_wrong_link_is_explained_in_the_browsers_language(site):
    status, _headers, body = await site.get(
        f"/t/{WRONG}", headers="Accept-Language: de, el;q=0.8\r\n"
    )
    assert (status, 'lang="el"' in body, "τραπέζι" in body) == (404, True, True)


async def test_a_record_comes_without_the_coming_dice_and_only_to_those_who_are_let_in(site):
    (ann,) = await site.table("Ann")
    await play(ann, turns=2)
    path = f"/t/{ann.link.code}/record.json"
    game = read_exported((await site.get(path))[2].encode()).game
    assert (game.moves, game.setup.seed) == (ann.table.game.moves, None)
    await do(ann, actions.Lock(True))
    stranger, own = await site.hello(ann.link.code), await site.hello(ann.link.code, ann._token)
    assert "Ann" not in str(stranger.heard)
    keys = ["", stranger.heard[0]["key"], own.heard[0]["key"]]
    assert [(await site.get(f"{path}?key={key}"))[0] for key in keys] == [404, 404, 200]


async def test_an_earlier_version_is_told_so_in_its_own_terms(site):
    bare = await site.dial()
    await bare.send({"type": "hello", "protocol": 1, "name": "Ann", "token": None})
    assert (await bare.hear("bye"))["reason"] == "version"


async def test_only_what_has_changed_is_sent(site):
    (ann,) = await site.table("Ann")
    terminal = await site.hello(ann.link.code, ann._token)
    page = await site.hello(ann.link.code, ann._token, page=True)
    everything = page.heard[-1]["parts"]
    await do(ann, RollDice())
    assert set(await terminal.hear("state")) == {"type", "record"}
    view = await page.hear("view")
    assert (view["step"], set(view["parts"]) < set(everything)) == (ann.table.step, True)


async def test_nonsense_a_long_message_a_flood_or_silence_ends_only_that_connection():
    async with serving(messages=Rate(5, 0), hello_seconds=0.3) as site:
        (ann,) = await site.table("Ann")
        silent = await site.dial(ann.link.code)
        deep = '{"type":"query","id":1,"query":{"a":' + "[" * 10_000
        for text in ("", "[]", b"\xff", deep, '{"type":"act","id":1,"step":"","action":{}}'):
            bare = await site.hello(ann.link.code)
            await bare.socket.send(text)
            assert "not understand" in (await bare.hear("bye"))["text"]
        long, flood = await site.hello(ann.link.code), await site.hello(ann.link.code)
        await long.socket.send("x" * 20_000)
        for number in range(6):
            await flood.send(protocol.Ping(number))
        assert (await flood.hear("bye"))["reason"] == "busy"
        for bare in (long, silent):
            with pytest.raises(ConnectionClosed):
                await bare.hear("done")
        await do(ann, RollDice())


@pytest.mark.parametrize("real_dice", [False, True])
async def test_any_action_with_odd_values_is_done_or_refused_and_never_a_fault(real_dice):
    values = {
        "position": [0, -1, 5, 10**30],
        "face": [1, 0, 7],
        "seat": [0, 1, -1, 9],
        "box": ["ones", "chance", "", "no"],
        "dice": [[], [1] * 5, [7] * 5, [1]],
        "points": [3, -1, 10**30],
        "person": ["1", "2", "", "9"],
        "name": ["", "Al", "\x1b", "x" * 999],
        "level": ["easy"],
        "rules": ["house", "", {}, {"base": []}, {"name": "a", "rolls": 10**30}],
        "best_of": [None, 3, -1],
        "code": ["", "é"],
        "device": [""],
        **dict.fromkeys(["served", "up", "yes", "on"], (True, False)),
        "real": [real_dice],
    }

    def fields(kind):
        return {
            name: chance.choice(values[name]) for name in kind.__struct_fields__ if name != "to"
        }

    chance = random.Random(1)
    async with serving(messages=Rate(10**4, 0), table_seconds=Rate(99, 0)) as site:
        ann, _bob = await site.table("Ann", "Bob", begun=False)
        await do(ann, actions.SetDice(real_dice))
        bare, answers = await site.hello(ann.link.code, ann._token), set()
        for kind in chance.choices(get_args(actions.Action), k=500):
            action = {"type": kind.__name__, **fields(kind)}
            if kind is actions.Correct:
                action["to"] = {"type": "Write", **fields(actions.Write)}
            step = site.tables.open[ann.table.uid].live.table.step
            answers.add((await bare.act(action, step))["type"])
        assert (answers, ann.ended) == ({"done", "refused"}, None)


async def test_a_client_that_does_not_read_is_dropped_and_holds_up_nobody(site, monkeypatch):
    ann, bob = await site.table("Ann", "Bob")
    stuck = site.tables.open[ann.table.uid].clients[1]._socket.transport
    monkeypatch.setattr(stuck, "get_write_buffer_size", lambda: 10**7)
    await do(ann, RollDice())
    assert stuck.is_closing()
    await until(lambda: bob.table.game.dice)


async def test_strangers_windows_and_tables_are_limited():
    async with serving(strangers=1, connections_per_device=2, tables=2) as site:
        (ann,) = await site.table("Ann")
        code, bob = ann.link.code, await site.hello(ann.link.code)
        assert (await site.hello(code)).bye == "busy"
        await bob.act(AddPerson("Bob"))
        assert not (await site.hello(code)).bye
        for _ in range(2):
            assert not (await site.hello(code, bob.token)).bye
        assert "too many windows" in (await bob.hear("bye"))["text"]
        assert [(await site.hello()).bye for _ in range(2)] == [None, "busy"]


async def test_one_household_gets_only_so_many_connections_and_new_tables():
    async with serving(url=PROXY, connections_per_address=3, new_tables=Rate(1, 0)) as site:
        code = (await site.hello(**via_proxy("2001:db8::1"))).heard[0]["code"]
        second = await site.hello(**via_proxy("2001:db8::2"))
        assert second.bye == "busy"
        await until(lambda: len(site.server._sockets._addresses) == 1)
        for _ in range(2):
            assert not (await site.hello(code, **via_proxy("2001:db8::3"))).bye
        last = await site.dial(code, **via_proxy("2001:db8::4"))
        assert json.loads(await last.socket.recv())["reason"] == "busy"


async def test_a_listener_that_the_loop_has_closed_is_opened_again():
    async with serving(tick_seconds=0.01) as site:
        (listener,) = site.server._listeners.values()
        asyncio.get_running_loop().remove_reader(listener.socket)
        listener.socket.close()
        await until(lambda: listener not in site.server._listeners.values())
        assert not (await site.hello()).bye
