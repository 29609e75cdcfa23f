"""What pages are sent, and what they may ask."""

import re
from pathlib import Path
from random import Random

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from tests.net.sites import do, play
from tests.play.sitting import Evening
from yahtzee_tui.engine import Refusal
from yahtzee_tui.net import page_parts, protocol
from yahtzee_tui.play import actions
from yahtzee_tui.views import card, seats
from yahtzee_tui.views.offers import Button

DEVICES = "Ann", "Bob", "Zoe"


def offered(value):
    if isinstance(value, Button) and value.action:
        yield value.action
    elif isinstance(value, Struct):
        yield from offered(astuple(value))
    elif isinstance(value, tuple):
        yield from (action for each in value for action in offered(each))


def next_action(random, evening, parts):
    game = evening.table.game
    if game and random.random() < 0.9:
        seat, box = random.randrange(len(game.seats)), random.choice(game.rules.boxes)
        if game.typing:
            write = actions.Write(seat, box, points=0)
            return random.choice([write, write, actions.Correct(seat, box), actions.TypeFace(3)])
        return random.choice([actions.RollDice(), actions.ToggleHold(0), actions.Enter(box)])
    return random.choice([actions.Start(), actions.Undo(), *offered(tuple(parts.values()))])


@pytest.mark.parametrize("seed", range(4))
async def test_parts_that_are_kept_are_those_that_would_be_made_anew(seed):
    random, evening = Random(seed), Evening("Ann,Bob,Zoe", real_dice=seed % 2 == 1)
    pages = {device: page_parts.Parts() for device in DEVICES}
    evening.do("Ann", actions.Start())
    for _ in range(250):
        seen = {device: page.of(evening.seen_by(device)) for device, page in pages.items()}
        device = random.choice([*DEVICES, *{evening.table.awaited} & {*DEVICES}])
        assert seen[device] == page_parts.Parts().of(evening.seen_by(device))
        try:
            evening.do(device, next_action(random, evening, seen[device]))
        except Refusal:
            evening.wait(random.choice([0, 50]))
    evening.live.stop()


def test_a_roll_or_a_hold_makes_neither_the_panel_nor_the_card_anew(monkeypatch):
    evening, page = Evening(), page_parts.Parts()
    evening.do("Ann", actions.Start())
    page.of(evening.seen_by("Ann"))
    monkeypatch.delattr(seats, "panel")
    monkeypatch.delattr(card, "scorecard")
    evening.do("Ann", actions.RollDice(), actions.ToggleHold(2))
    assert page.of(evening.seen_by("Ann"))["turn"].held == {2}


def test_the_front_page_lists_a_table_at_which_nobody_sits():
    evening = Evening("Ann")
    evening.do("Ann", actions.Remove("1"))
    assert page_parts.summary(evening.seen_by("Ann"))["names"] == "Play together"


def test_the_page_uses_all_its_labels_and_no_others():
    scripts = Path(page_parts.__file__).with_name("page").glob("*.js")
    used = re.findall(r"labels\.(\w+)", "".join(each.read_text("utf-8") for each in scripts))
    assert {*used, "undo"} == {*page_parts.labels()}


async def ask(page, kind, **fields):
    await page.send(protocol.Query(1, {"type": kind, **fields}))
    return await page.hear("done", "refused")


async def test_a_tip_needs_the_turn_and_the_mark_of_assistance(site, cached_solutions):
    cached_solutions("house")
    ann = await site.hello(page=True)
    (shared,) = site.tables.open.values()
    bob = await site.hello(shared.shown.code, page=True)
    for page, name in (ann, "Ann"), (bob, "Bob"):
        await page.act(actions.AddPerson(name))
    for action in actions.SetTips(True), actions.Start(), actions.RollDice():
        await ann.act(action, shared.shown.step)
    assert (await ask(ann, "tip"))["text"] == "Ask for a tip first."
    await ann.act(actions.SeeTip(), shared.shown.step)
    assert (await ask(ann, "tip"))["value"]["line"]
    assert (await ask(bob, "tip"))["text"] == "It is not your turn."
    await ann.act(actions.SetTips(False))
    assert (await ask(ann, "tip"))["type"] == "refused"
    assert (await ask(ann, "entry", cell=[9, "x"], to=[-1, ""]))["type"] == "refused"


async def test_a_review_waits_until_the_game_is_final(site, cached_solutions):
    cached_solutions("house")
    (ann,) = await site.table("Ann")
    page, uid = await site.hello(ann.link.code, page=True), ann.table.record.uid
    assert (await ask(page, "review", game=uid))["type"] == "refused"
    await play(ann)
    assert (await ask(page, "review", game=uid))["type"] == "refused"
    await do(ann, actions.SeeReview())
    (seat,) = (await ask(page, "review", game=uid))["value"]["seats"]
    assert seat["sum"].endswith(f"= {ann.table.record.game.cards[0].total}")
    assert len(seat["steps"]) == 3


async def test_the_front_page_tells_a_stranger_nothing_and_joins_nothing(site):
    member = await site.hello(page=True)
    await member.act(actions.AddPerson("Ann"))
    (shared,) = site.tables.open.values()
    code, heard = shared.shown.code, []
    for token in member.token, protocol.new_token():
        front = await site.dial()
        await front.send(protocol.Hello(protocol.VERSION, token, (), True, ((code, token),)))
        heard.append((await front.hear("done"))["value"][code])
    assert heard == [{"names": "Ann", "status": "Between games", "mine": False}, None]
    assert (len(site.tables.open), len(shared.clients)) == (1, 1)
