"""A walk through every view, with six long names. It finds its way in any language."""

from tests.browser.tables import LONG_NAMES, Backstage
from tests.games import played
from yahtzee_tui.play.actions import EndGame, Lock, SetDice, SetRules, SetTips, Write


async def every_view(site, phone):
    """Yields each view's name while it is showing."""
    find = phone.find

    async def opened(control, sign):
        await phone.tap(find(control).locator("visible=true").first)
        await find(sign).first.wait_for(state="attached")

    async def back(sheets=1):
        for _ in range(sheets):
            await phone.press("Escape")

    await phone.join(site.address.port, LONG_NAMES[0])
    stage = Backstage(site, phone)
    await find(".qr").wait_for()
    yield "lobby"
    await opened(".settings .row", ".row.chosen")
    yield "rules"
    await back()
    stage.seat(*LONG_NAMES[1:])
    await phone.sees(LONG_NAMES[-1])
    await opened(".people .row", ".stack")
    yield "seat"
    await back()

    stage.start(SetTips(True))
    stage.jump_to(played(stage.game, 6 * 5))
    stage.roll(5, 3, 5, 5, 1)
    await find(".box.scores").first.wait_for()
    await opened(".die", ".die[aria-pressed=true]")
    yield "board"
    await opened(".aside:last-child", ".question")
    yield "question"
    await opened(".primary", ".tipped")
    yield "tipped"
    await opened(".aside:last-child", ".prose")
    yield "tip"
    await back()
    await opened(".bar .icon >> nth=0", ".example")
    yield "help"
    await opened("button.row", ".prose .muted")
    yield "lessons"
    await back(2)
    await opened(".bar .icon >> nth=1", ".body table")
    yield "scorecard"
    await back()
    await opened(".bar .icon >> nth=2", ".people")
    yield "table"
    await back()

    stage.jump_to(played(stage.game))
    await find(".ranking").wait_for()
    yield "results"
    await opened(".afterwards button", ".race")
    yield "review"
    await back()

    stage.start(SetDice(True), SetRules("yatzy"))
    stage.do(stage.table.host, Write(0, "ones", points=3), Lock(True))
    stage.seat("Ευαγγελία")
    await find(".notice").wait_for()
    yield "real dice"
    await opened(".box >> nth=8", ".keypad")
    yield "entry"
    await back()
    await opened(".bar .icon >> nth=1", ".body table")
    yield "cells"
    await opened("td button", ".choosers")
    yield "correction"
    await back(2)
    stage.do(stage.table.host, EndGame())
    await find(".ranking").wait_for()
    await opened(".afterwards button", ".dot")
    yield "games"
    await opened("button.row >> nth=1", ".ranking")
    yield "earlier game"

    code = phone.code
    await phone.visit(site.address.port)
    await find("a.row").wait_for()
    yield "front"
    stage.do(stage.table.host, Lock(False))
    await phone.page.evaluate("localStorage.clear()")
    await phone.visit(site.address.port, f"/t/{code}")
    await find("button.row").first.wait_for()
    yield "door"
    await phone.visit(site.address.port, "/t/nothing")
    yield "wrong link"
