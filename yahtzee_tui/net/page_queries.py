"""What a page asks for only when it needs it. All of it runs in the table's share of the time."""

import asyncio
from functools import partial
from importlib import import_module
from typing import Any

import msgspec
import segno
from msgspec import Struct

from yahtzee_tui.engine import Box, IllegalMove, RuleSet
from yahtzee_tui.engine.rule_description import rules_to_json
from yahtzee_tui.net import protocol
from yahtzee_tui.net.addresses import Link
from yahtzee_tui.net.page_parts import game_parts
from yahtzee_tui.net.tables import SharedTable
from yahtzee_tui.play import actions
from yahtzee_tui.play.permissions import check
from yahtzee_tui.storage.rule_files import list_rule_files
from yahtzee_tui.views import entry, results
from yahtzee_tui.views.help import rule_groups, rules_help
from yahtzee_tui.views.offers import Button, Viewpoint


class _Query(Struct, frozen=True, tag=str.lower):
    pass


class Invitation(_Query, frozen=True):
    handover: str = ""


class Rules(_Query, frozen=True):
    """Those on offer."""


class Help(_Query, frozen=True):
    pass


class Lessons(_Query, frozen=True):
    pass


class History(_Query, frozen=True):
    pass


class Earlier(_Query, frozen=True):
    game: str


class Entry(_Query, frozen=True):
    cell: tuple[int, Box]
    to: tuple[int, Box]


class Chances(_Query, frozen=True):
    pass


class Tip(_Query, frozen=True):
    roll: int = 1
    """Of real dice, only the player knows which roll they are."""


class Review(_Query, frozen=True):
    game: str


Query = Invitation | Rules | Help | Lessons | History | Earlier | Entry | Chances | Tip | Review


async def answer(
    asked: dict[str, Any], viewpoint: Viewpoint, shared: SharedTable, link: Link
) -> object:
    """In the viewer's language. Raises a Refusal."""
    try:
        query: Query = msgspec.convert(asked, Query)
    except msgspec.ValidationError:
        raise protocol.nonsense() from None
    table = viewpoint.table
    if not table.admits(viewpoint.device):
        raise IllegalMove("Wait for the host to let you in.")
    rules = table.game.rules if table.game else table.rules
    match query:
        case Invitation(handover):
            own = any(each.code == handover for each in table.handovers)
            url = f"{link}#{handover}" if own else str(link)
            return await shared.in_turn(partial(_invitation, url))
        case Rules():
            check(*viewpoint, actions.SetRules(""))
            return await shared.in_turn(partial(_rule_sets, rules))
        case Help():
            return await shared.in_turn(partial(rules_help, rules))
        case History():
            return await shared.in_turn(partial(results.history, table))
        case Earlier(uid):
            record = await shared.game(viewpoint.device, uid)
            return await shared.in_turn(partial(game_parts, viewpoint, record))
        case Entry(cell, to):
            cells = entry.Place(*cell), entry.Place(*to)
            return await shared.in_turn(partial(_entry, viewpoint, *cells))
    await asyncio.to_thread(import_module, "yahtzee_tui.net.page_coach")  # NumPy, off the loop
    from yahtzee_tui.net import page_coach

    match query:
        case Lessons():
            return await page_coach.rules_of_thumb(shared, rules)
        case Chances():
            return await page_coach.winning_chances(shared, table)
        case Tip(roll):
            return await page_coach.tip(shared, viewpoint, roll)
        case Review(uid):
            return await page_coach.review(shared, viewpoint, uid)


def _invitation(url: str) -> object:
    """The QR code is the path of an SVG."""
    rows = segno.make(url, error="M", micro=False).matrix
    dark = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return {"url": url, "size": len(rows), "path": "".join(dark)}


def _rule_sets(chosen: RuleSet) -> object:
    def choice(rules: RuleSet, name: str) -> Button:
        return Button(name, actions.SetRules(rules_to_json(rules)), chosen=rules == chosen)

    return [
        (group.title, [(choice(each.rules, each.name), each.summary) for each in group.offers])
        for group in rule_groups([*list_rule_files().rule_sets.values(), chosen])
    ]


def _entry(viewpoint: Viewpoint, cell: entry.Place, to: entry.Place) -> object:
    """`moved` takes an entry elsewhere as it is, if that box can hold it."""
    view = entry.entry_view(viewpoint, cell, to)
    try:
        moved = entry.typed_button(viewpoint, view.text, cell, to)
    except IllegalMove:
        moved = None
    return {"view": view, "moved": moved if to != cell and not view.problem else None}
