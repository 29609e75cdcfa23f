"""Property tests: whatever either side is sent, it stays sound."""

import asyncio
import copy
import json
import logging

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.net.guests import serving
from yahtzee_tui.engine import Game, Level
from yahtzee_tui.engine.boxes import BUILT_IN_LABELS
from yahtzee_tui.net.protocol import BadMessage
from yahtzee_tui.net.snapshot import read_snapshot, updated

pytestmark = pytest.mark.usefixtures("solved")

SEATS = st.integers(-1, 4)
NAMES = st.sampled_from(["Ann", "bob", "Cy", "Dee", "Easy", "", "\x1b[2J", "\ud800", "x" * 30])
LEVELS = st.sampled_from([None, Level.EASY])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NAMES,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=3,
)
FIELDS = {
    **{kind: {} for kind in ("roll", "undo", "hurry", "review", "again", "end", "start", "hello")},
    "hold": {"position": st.integers(-1, 5)},
    "enter": {"box": st.sampled_from(list(BUILT_IN_LABELS))},
    "rename": {"seat": SEATS, "name": NAMES},
    "join": {"player": st.fixed_dictionaries({"name": NAMES, "bot": LEVELS})},
    "leave": {"seat": SEATS, "stand_in": LEVELS},
    "back": {"seat": SEATS},
    "rules": {"rules": st.sampled_from(["yatzy", "none", {"name": "Ours", "joker": 1}])},
    "series": {"best_of": st.integers(2, 3)},
    "remove": {"name": NAMES},
}


@st.composite
def messages(draw):
    kind = draw(st.sampled_from([*FIELDS, *["roll", "hold", "enter"] * 4]))
    message = {"type": kind, **draw(st.fixed_dictionaries(FIELDS[kind]))}
    if draw(st.integers(0, 4)) == 0:
        message[draw(st.sampled_from([*message, "step"]))] = draw(ANYTHING)
    return message


FRAMES = st.one_of(*[messages()] * 8, st.binary(max_size=4), st.sampled_from(["", "{", "[" * 4000]))


async def throw(frames, begun):
    async with serving() as site:
        clients = await site.table("Ann", "Bob", begun=begun)
        clients.append(await site.join(clients[0].code, "Cy", page=True))
        room = site.server.rooms.find(clients[0].code)
        members = list(room.seating.roster.members)
        for sender, frame in frames:
            client, member = clients[sender], members[sender]
            if member not in room.seating.roster.members:
                continue
            if client.bye:
                client = clients[sender] = await site.join(room.code, token=client.token)
            before, role = room.record, room.role(member)
            sent = json.dumps({"step": room.step, **frame}) if isinstance(frame, dict) else frame
            await client.socket.send(sent)
            answer = await client.read_until("done", "refused", "bye")
            if before and not before.game.computer and room.record != before:
                assert answer["type"] == "done"
                assert role.host or role.seats
                if frame["type"] in ("roll", "hold", "enter"):
                    assert before.game.seat in role.seats
            if record := room.record:
                assert Game.start(record.game.setup, record.game.moves) == record.game
        host = await site.join(room.code, token=clients[0].token)
        assert host.snapshot.role.host


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.integers(0, 2), FRAMES), min_size=15, max_size=40), st.booleans())
def test_the_server_answers_everything_and_obeys_only_who_may_ask(caplog, frames, begun):
    asyncio.run(throw(frames, begun))
    assert [entry for entry in caplog.records if entry.levelno >= logging.ERROR] == []


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


async def test_a_state_with_any_part_wrong_is_read_safely_or_not_at_all():
    async with serving() as site:
        ann, _bob = await site.table("Ann", "Bob")
        await site.join(ann.code, "Cy")
        await ann.take_turn()
    refused = 0
    for *parents, last in filter(None, places_in(ann.state)):
        for wrong in (None, True, -1, 7, 10**30, 0.5, "\x1b[2JAnn", [], [[]], {}):
            part = state = copy.deepcopy(ann.state)
            for key in parents:
                part = part[key]
            part[last] = wrong
            try:
                snapshot = read_snapshot(state)
            except BadMessage:
                refused += 1
                continue
            names = [snapshot.name, *snapshot.watchers, *(each.name for each in snapshot.players)]
            assert "".join(names).isprintable()
            assert snapshot.role.seats | snapshot.away <= {0, 1}
    assert refused > 300
    for moves in ("{", "[]", '{"box":"chance"}', '{"kept":[],"faces":[1,2,3,4,7]}', "[" * 9999):
        with pytest.raises(BadMessage):
            read_snapshot(updated(ann.state, {"more_moves": moves}))
