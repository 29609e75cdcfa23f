"""Served tables and the disk: nothing that was shown is lost, and no table waits for another."""

import asyncio
import random
import signal
import sqlite3
import sys
import threading
import time
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from subprocess import PIPE

import pytest

from tests.net.sites import Guests, do, play, serving, until
from yahtzee_tui.engine import DEFAULT_RULES
from yahtzee_tui.engine.rule_description import describe
from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import Address
from yahtzee_tui.net.limits import Rate
from yahtzee_tui.play import actions
from yahtzee_tui.play.actions import EndGame, Enter, RollDice, Start
from yahtzee_tui.storage.records import read_stored
from yahtzee_tui.storage.tables import TableStore

posix = pytest.mark.skipif(sys.platform == "win32", reason="it takes signals or a limit on files")


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "games.sqlite3")) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def process(port=0, first=""):
    code = f"{first}\nimport runpy; runpy.run_module('yahtzee_tui', run_name='__main__')"
    command = [sys.executable, "-c", code, "serve", "--listen", f"127.0.0.1:{port}"]
    child = await asyncio.create_subprocess_exec(*command, stdout=PIPE, stderr=PIPE)
    try:
        child.port = int((await child.stdout.readline()).rpartition(b":")[-1])
        yield child
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


async def test_a_table_comes_back_from_the_disk_with_all_its_games():
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob")
        await play(ann, bob)
        first = ann.table.record
        await do(ann, Start(), EndGame(), Start())
        await do(ann if ann.table.awaited == ann.device else bob, RollDice(), actions.ToggleHold(2))
        await play(ann, bob, turns=0)
    async with serving(port=site.address.port) as site:
        again = await site.join(ann.link.code, on="Ann")
        assert (again.device, again.table.record) == (ann.device, ann.table.record)
        assert (await again.earlier_game(first.uid)).game.moves == first.game.moves


async def test_a_change_is_shown_only_once_it_is_on_the_disk_with_many_tables_to_a_commit(
    site, monkeypatch
):
    def slow_save(store, rows, games):
        commits.append(len(games))
        gate.wait()
        save(store, rows, games)

    hosts = [(await site.table(name))[0] for name in ("Ann", "Bob", "Cy")]
    commits, gate, save = [], threading.Event(), TableStore.save
    monkeypatch.setattr(TableStore, "save", slow_save)
    try:
        hosts[0].send(RollDice())
        await until(lambda: commits)
        for host in hosts[1:]:
            host.send(RollDice())
        await until(lambda: all(each.live.table.game.dice for each in site.tables.open.values()))
        assert not any(each.shown.game.dice for each in site.tables.open.values())
    finally:
        gate.set()
    await until(lambda: all(host.table.game.dice for host in hosts))
    assert commits == [1, 2]


async def test_with_a_locked_database_play_goes_on_with_a_warning_and_is_saved_later(home):
    async with serving() as site:
        ann, bob = await site.table("Ann", "Bob")
        (cy,) = await site.table("Cy")
        with locked(home):
            await play(ann, bob, turns=2)
            await do(ann, EndGame(), Start())
            await until(lambda: "another program" in str(cy.table.warning))
            (dee,) = await site.table("Dee")
        await until(lambda: not (ann.table.warning or cy.table.warning))
        assert len(site.reports) == 2
    async with serving() as site:
        again = await site.join(ann.link.code, "Eli")
        assert len((await again.earlier_game(again.table.earlier[0].uid)).game.turns) == 2
        assert not (await site.hello(dee.link.code)).bye


async def test_a_finished_game_is_backed_up_while_the_server_runs(site, home):
    def backed_up():
        with suppress(sqlite3.Error), closing(sqlite3.connect(backup, uri=True)) as db:
            return [read_stored(text).game for (text,) in db.execute(query)]

    backup = f"file:{home / 'games-backup.sqlite3'}?mode=ro"
    query = "SELECT record FROM table_games"
    (ann,) = await site.table("Ann")
    await play(ann)
    await until(lambda: [game.moves for game in backed_up() or ()] == [ann.table.record.game.moves])


async def test_games_that_never_began_take_no_room(site, store):
    (ann,) = await site.table("Ann")
    await do(ann, *[EndGame(), Start()] * 10)
    assert store.database.rows("SELECT count(*) FROM table_games")[0][0] == 1


async def test_quiet_tables_leave_memory_and_expired_ones_go(store):
    async with serving(quiet_tables=1) as site:
        ann, bob, cy = [(await site.table(name, begun=False))[0] for name in ("Ann", "Bob", "Cy")]
        for terminal in (ann, bob):
            await terminal.leave()
        await until(lambda: sum(bool(each.shown.present) for each in site.tables.open.values()) < 2)
        site.tables.open[cy.table.uid].expires = 0
        store.database.execute("UPDATE tables SET expires = 0 WHERE uid = ?", cy.table.uid)
        site.tables.tick()
        assert list(site.tables.open) == [bob.table.uid]
        await until(lambda: cy.ended and TableStore(store.database).count() == 2)
        assert (await site.join(ann.link.code, "Ann")).device == ann.table.host


async def test_a_table_lasts_a_year_once_it_has_finished_a_game(site, store):
    def days_left():
        return round(
            (TableStore(store.database).served(ann.link.code).expires - time.time()) / 86400
        )

    (ann,) = await site.table("Ann")
    assert days_left() == 7
    await play(ann)
    assert days_left() == 366


@pytest.mark.parametrize(
    ("damage", "bye"),
    [
        ("tables SET state = '[]'", "no-table"),
        ("tables SET state = x'ff'", "no-table"),
        ("table_games SET record = '{}'", None),
    ],
)
async def test_a_damaged_table_counts_as_none_and_a_damaged_game_costs_only_itself(
    store, damage, bye
):
    async with serving() as site:
        (ann,) = await site.table("Ann")
    store.database.execute(f"UPDATE {damage}")
    async with serving() as site:
        assert (await site.hello(ann.link.code)).bye == bye


async def test_stored_tables_open_however_many_rule_sets_are_in_play():
    async with serving() as site:
        codes = []
        for number in range(10):
            (ann,) = await site.table("Ann", begun=False)
            await do(
                ann, actions.SetRules(describe(DEFAULT_RULES) | {"name": f"R{number}"}), Start()
            )
            codes.append(ann.link.code)
    async with serving() as site:
        assert [(await site.hello(code)).bye for code in codes] == [None] * 10


async def test_a_table_that_has_had_its_share_of_time_waits_and_no_other_does():
    async with serving(table_seconds=Rate(100, 1e-6)) as site:
        (ann,), (bob,) = await site.table("Ann"), await site.table("Bob")
        site.tables.open[ann.table.uid].loop_time.spend(101)
        ann.send(RollDice())
        await play(bob, turns=3)
        assert not ann.table.game.dice
        for task in asyncio.all_tasks():
            if "protocol_handler" in repr(task):
                task.cancel()


async def test_thinking_at_one_table_holds_up_neither_moves_nor_thinking_at_another(site):
    (ann,), (bob,) = await site.table("Ann"), await site.table("Bob")
    one, other = site.tables.open.values()
    gate = threading.Event()
    long_ones = asyncio.gather(*(one.in_turn(gate.wait) for _ in range(10)))
    try:
        await play(ann, turns=1)
        assert await asyncio.wait_for(other.in_turn(lambda: bob.device), 5) == bob.device
    finally:
        gate.set()
    await long_ones


async def keep_playing(terminal, seen):
    """`seen` gets each number of games and moves that the terminal is shown."""
    terminal.watch(lambda _: seen.append((len(terminal.table.earlier), moves_of(terminal))))
    while True:
        await until(lambda: terminal.connected and not terminal._queue)
        game = terminal.table.game
        box = game and game.dice and next(iter(game.position.legal_points))
        terminal.send(Enter(box) if box else RollDice() if game else Start())


def moves_of(terminal):
    return len(terminal.table.record.game.moves)


async def test_a_kill_at_any_moment_loses_nothing_that_was_shown():
    chance, seen = random.Random(1), {"Ann": [], "Bob": [], "Cy": []}
    async with process() as child:
        guests = Guests(Address("127.0.0.1", child.port))
        terminals = [(await guests.table(name))[0] for name in seen]
    playing = [*map(asyncio.create_task, map(keep_playing, terminals, seen.values()))]
    for _ in range(3):
        goal = len(seen["Ann"]) + chance.randrange(5, 40)
        async with process(child.port):
            await until(lambda goal=goal: len(seen["Ann"]) > goal)
    for task in playing:
        task.cancel()
    await guests.leave()
    assert all(shown == sorted(shown) for shown in seen.values())
    async with serving() as site:
        for terminal, shown in zip(terminals, seen.values(), strict=True):
            again = await site.join(terminal.link.code, "Eli")
            assert (len(again.table.earlier), moves_of(again)) >= max(shown, default=(0, 0))


@posix
@pytest.mark.parametrize("released", [True, False])
async def test_stopping_saves_first_or_says_that_it_cannot(home, released):
    async with process() as child:
        guests = Guests(Address("127.0.0.1", child.port))
        (ann,) = await guests.table("Ann")
        with locked(home):
            await play(ann, turns=2)
            child.send_signal(signal.SIGTERM)
            await (until(lambda: not ann.connected) if released else child.wait())
        lines = (await child.stderr.read()).decode().splitlines()
        assert await child.wait() == (0 if released else 1)
        assert ("The latest moves are not saved" in lines[-1]) != released
    await guests.leave()
    async with serving() as site:
        assert len((await site.join(ann.link.code, "Bob")).table.game.turns) == 2 * released


@posix
async def test_with_few_open_files_a_crowd_is_turned_away_and_the_game_goes_on():
    async def knock():
        reader, writer = await asyncio.open_connection(*guests.address)
        writers.append(writer)
        with suppress(ConnectionError):
            await reader.read()

    limit = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))"
    async with process(first=limit) as child:
        guests, writers = Guests(Address("127.0.0.1", child.port)), []
        (ann,) = await guests.table("Ann")
        crowd = [asyncio.create_task(knock()) for _ in range(300)]
        await until(lambda: sum(each.done() for each in crowd) > 300 - 160)
        await play(ann, turns=2)
        assert ann.table.warning is None
        for writer in writers:
            writer.close()
        await asyncio.gather(*crowd)
        await guests.leave()
        child.terminate()
        assert (await child.stderr.read(), await child.wait()) == (b"", 0)


async def test_a_token_is_not_stored(site, store):
    bare = await site.hello()
    (state,) = store.database.rows("SELECT state FROM tables")[0]
    assert (bare.token in state, protocol.device_of(bare.token) in state) == (False, True)
