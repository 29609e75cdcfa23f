"""Seeded evenings of arrivals, departures, renames, moves of seats, drops and restarts."""

import random
from contextlib import suppress

import msgspec
import pytest
from msgspec.structs import replace

from tests.play.sitting import Evening
from yahtzee_tui.engine import Keep, Refusal
from yahtzee_tui.engine.players import MAX_PLAYERS
from yahtzee_tui.engine.real_dice import possible_points
from yahtzee_tui.net import page_parts
from yahtzee_tui.play import actions, effects, seating, table
from yahtzee_tui.storage.records import read_stored, stored
from yahtzee_tui.views import board, card, results, seats

DEVICES = [f"device {number}" for number in range(5)]
NAMES = ["Ann", "Bob", "Cy", "Di", "Easy", "Κωνσταντίνος", "Κωνσταντίνα", "[b]", ""]


def buttons_in(view):
    if isinstance(view, seats.Button) and view.action:
        yield view
    if isinstance(view, msgspec.Struct | tuple):
        for part in msgspec.structs.astuple(view) if isinstance(view, msgspec.Struct) else view:
            yield from buttons_in(part)


def offers(evening, device):
    """Every button that the device is shown, and every cell and die that it may tap."""
    viewpoint = evening.seen_by(device)
    seen, record = viewpoint.table, viewpoint.table.record
    views, taps = [seats.panel(viewpoint), seats.notices(viewpoint), results.history(seen)], []
    if record:
        views += [board.contestants(viewpoint, record.game)]
        for seat, column in enumerate(card.scorecard(record.game, viewpoint).columns):
            for box in column.writable[:1]:
                points = possible_points(record.game.cards[seat], box)[0]
                taps.append(actions.Write(seat, box, points=points))
    if seen.game:
        turn = board.turn_view(viewpoint)
        views += [turn, board.news(seen)]
        taps += [actions.Enter(box) for box in turn.points if turn.mine][:2]
        taps += [actions.ToggleHold(0)] * turn.can_hold
    elif record:
        views.append(results.results(viewpoint, record))
    msgspec.json.encode([views, page_parts.summary(viewpoint)])
    return [*buttons_in(tuple(views)), *(seats.Button("", action) for action in taps)]


def moves_on(action):
    """Whether it brings the evening nearer to its next entry."""
    kinds = actions.RollDice | actions.Enter | actions.Write | actions.Start | actions.StandIn
    return isinstance(action, kinds | actions.EndGame | actions.Sit)


def restart(evening):
    before = evening.table
    after, _uid = table.decoded(table.lasting(before))
    evening.open(replace(after, record=before.record and read_stored(stored(before.record))))
    evening.live.set_present(before.present)
    assert (evening.table.people, evening.table.step) == (before.people, before.step)


def press(evening, device, button, chance):
    before, action = evening.table, button.action
    if button.field:  # only what is typed can still be refused
        codes = [each.code for each in before.handovers]
        typed = {"name": NAMES, "points": [0, 30], "code": codes or [""]}[button.field]
        with suppress(Refusal):
            evening.do(device, replace(action, **{button.field: chance.choice(typed)}))
        return
    evening.do(device, action)
    if isinstance(action, actions.RollDice | actions.ToggleHold | actions.Enter):
        assert before.person(before.game.player.id).device == device or before.game.typing
    if isinstance(action, actions.Write) and not before.is_run_by(device):
        assert before.person(before.game.players[action.seat].id).device == device


def check_invariants(evening):
    now = evening.table
    assert len(now.seated) <= MAX_PLAYERS
    assert len({person.id for person in now.people}) == len(now.people)
    if now.game:
        assert now.game.computer or now.awaited
        colours = [now.person(player.id).colour for player in now.game.players]
        assert len(set(colours)) == len(colours)
    for device in now.present:
        for button in offers(evening, device):
            if not button.field:
                effects.applied(now, device, button.action)


def check_that_they_can_go_on(evening):
    evening.wait(121)
    now = evening.table
    if not (now.game and now.game.computer) and any(map(now.people_of, now.present)):
        assert any(moves_on(each.action) for at in now.present for each in offers(evening, at))


@pytest.mark.parametrize("seed", [*range(8), 56])
async def test_someone_can_always_go_on_and_every_offer_works(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(effects, "secret_seed", lambda: chance.getrandbits(128))
    monkeypatch.setattr(seating, "random", chance)
    evening = Evening(DEVICES[0], real_dice=seed % 3 == 0)
    for _step in range(250):
        device, luck, game = chance.choice(DEVICES), chance.random(), evening.table.game
        if luck < 0.06:
            evening.drop(device)
        elif luck < 0.08:
            restart(evening)
        elif luck < 0.14:
            check_that_they_can_go_on(evening)
            check_invariants(evening)
        elif game and game.computer and luck < 0.8:
            choice = next(iter(game.position.legal_points)) if game.dice else Keep(())
            record = effects.computer_step(evening.table.record, choice)
            evening.live.change(replace(evening.table, record=record))
        else:
            evening.connect(device)
            if offered := offers(evening, device):
                press(evening, device, chance.choice(offered), chance)
    evening.live.stop()
    check_invariants(evening)
