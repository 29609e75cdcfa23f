"""Tables that are further on than a test has time to play."""

from dataclasses import replace


async def start(site, host, *names):
    """Seat clients of these names beside the phone that hosts, and start the game."""
    guests = [await site.join(host.code, name) for name in names]
    await host.page.locator("#start").click()
    await host.page.locator("#board").wait_for()
    return guests


def game_at(site, code):
    return site.server.rooms.find(code).record.game


def jump_to(site, code, game):
    """`game` must have the table's own players and rules."""
    room = site.server.rooms.find(code)
    room.seating.table.autosave.change(replace(room.record, game=game))
    room.tell()
