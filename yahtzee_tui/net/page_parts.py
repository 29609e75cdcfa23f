"""What a page is sent to draw: the views, in parts. `page/messages.d.ts` has their types."""

import html
from collections.abc import Callable
from string import Template

from msgspec.structs import replace

from yahtzee_tui.engine import Box, Record, Roll
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.i18n.catalogue import current_language
from yahtzee_tui.play.actions import Enter
from yahtzee_tui.play.names import names_at
from yahtzee_tui.play.table import Table
from yahtzee_tui.views import board, card, entry, results, seats
from yahtzee_tui.views.help import rules_summary
from yahtzee_tui.views.offers import Button, Viewpoint
from yahtzee_tui.views.words import box_label, listed

Named = dict[str, object]


class Parts:
    """Those of one page. Each group is worked out anew only when what it depends on has changed."""

    def __init__(self) -> None:
        self._groups: dict[object, tuple[object, Named]] = {}

    def of(self, viewpoint: Viewpoint) -> Named:
        table = viewpoint.table
        seating = _seating(table)
        return {
            **self._group(_people, viewpoint, seating),
            **self._group(_cards, viewpoint, (seating, _entries(table))),
            **_turn(viewpoint),
        }

    def _group(
        self, work: Callable[[Viewpoint], Named], viewpoint: Viewpoint, basis: object
    ) -> Named:
        if work not in self._groups or self._groups[work][0] != basis:
            self._groups[work] = basis, work(viewpoint)
        return self._groups[work][1]


def game_parts(viewpoint: Viewpoint, record: Record) -> Named:
    """For any of the table's games. Only the latest can be written in."""
    game, latest = record.game, viewpoint.table.record
    writer = viewpoint if latest and latest.uid == record.uid else None
    return {
        "game": record.uid,
        "players": board.contestants(viewpoint, game),
        "card": card.scorecard(game, writer),
        "results": results.results(viewpoint, record) if game.finished else None,
    }


def summary(viewpoint: Viewpoint) -> Named:
    """A table as the front page lists it."""
    table, device = viewpoint
    names, turn = names_at(table), board.turn_view(viewpoint) if table.game else None
    return {
        "names": listed(names[person.id] for person in table.here) or _("Play together"),
        "status": f"{turn.call} · {turn.round}" if turn else _("Between games"),
        "mine": bool(turn) and table.awaited == device,
    }


def _seating(table: Table) -> object:
    """All that the panel of seats depends on. Most entries leave it as it is."""
    outline, record = replace(table, record=None), table.record
    if record is None:
        return outline
    game = record.game
    cards = [(s.player, s.rounds, s.dropped, s.stand_in, s.has_turns) for s in game.seats]
    waited_for = game.seat if table.overdue else None
    return outline, record.uid, cards, game.furthest_round, waited_for, game.finished and game.turns


def _entries(table: Table) -> object:
    """All of the game but its rolls and holds."""
    if (record := table.record) is None:
        return None
    game = record.game
    moves = sum(not isinstance(move, Roll) for move in game.moves)
    return game.turns, game.seat, moves, record.final, record.assisted, record.series


def _people(viewpoint: Viewpoint) -> Named:
    table = viewpoint.table
    return {
        "panel": seats.panel(viewpoint),
        "notices": seats.notices(viewpoint),
        "rules": rules_summary(table.game.rules if table.game else table.rules),
    }


def _cards(viewpoint: Viewpoint) -> Named:
    table = viewpoint.table
    no_game: Named = {"game": "", "players": (), "card": None, "results": None}
    return {
        **(game_parts(viewpoint, table.record) if table.record else no_game),
        "news": board.news(table) if table.game else None,
        "rolls": table.game.rules.rolls if table.game else 0,
        "target": table.game.rules.upper_target if table.game else 0,
        "played": len(table.results),
    }


def _turn(viewpoint: Viewpoint) -> Named:
    game = viewpoint.table.game
    if game is None:
        return {"turn": None, "questions": {}, "weighing": ""}
    turn, cards = board.turn_view(viewpoint), board.cards_to_weigh(game)
    weighed = tuple((seat, each.total, *each.filled) for seat, each in cards.items())
    return {
        "turn": turn,
        "questions": _questions(viewpoint, turn) if turn.mine else {},
        "weighing": str(hash(weighed)) if weighed else "",  # when it changes, so do the chances
    }


def _questions(viewpoint: Viewpoint, turn: board.TurnView) -> dict[Box, Button]:
    """For the boxes that a single tap does not fill."""
    game = viewpoint.table.game
    assert game
    if turn.real_dice:
        buttons = {box: entry.enter_button(viewpoint, box) for box in turn.points}
        return {box: button for box, button in buttons.items() if button.question}
    zeros = (box for box, points in turn.points.items() if turn.rolls_left and not points)
    question = N_("You have rolls left. Take 0 in {box}?")
    return {
        box: Button(_("Take 0"), Enter(box), _(question, box=box_label(game.rules, box)))
        for box in zeros
    }


def filled(page: str) -> str:
    """index.html, with the sentences for a page that has not heard from the server."""
    sentences = {
        "language": current_language(),
        "no_script": _("This game needs JavaScript."),
        "too_old": _("This browser is too old for the game: update it, or use another."),
        "offline": _("The table cannot be reached. Trying again…"),
    }
    return Template(page).substitute({name: html.escape(text) for name, text in sentences.items()})


def labels() -> dict[str, str]:
    """The page's own words. It fills in what stands in braces."""
    return {
        "already": _("Already at this table? Tap your name."),
        "box": _("Box"),
        "cancel": _("Cancel"),
        "card_of": _("Card: {name}", name="{name}"),
        "chances": _("Winning chances"),
        "change": _("Players and rules"),
        "close": _("Close"),
        "code": _("Or give a table’s code"),
        "copied": _("The link is copied."),
        "copy": _("Copy"),
        "dice": _("Dice"),
        "die": _("Die {number}", number="{number}"),
        "download": _("Download the record"),
        "erase": _("Erase"),
        "filled": _("filled"),
        "five_alike": _("Or five alike:"),
        "games": _("This table’s games"),
        "go": _("Go"),
        "handover": _("Move to another device"),
        "held": _("held"),
        "help": _("How to play"),
        "holding": _("Held: {dice}.", dice="{dice}"),
        "holding_none": _("Nothing is held."),
        "invite": _("Invite your friends"),
        "invited": _("A table is waiting for you."),
        "keys": _("Keys: R rolls, 1 to 5 hold, arrows and Enter pick a box, U undoes, T is a tip."),
        "lessons": _("Rules of thumb"),
        "lobby": _("Play together"),
        "move": _("Move the entry"),
        "move_here": _("Move it here: {entry}", entry="{entry}"),
        "name": _("Your name"),
        "new_table": _("Open a table"),
        "no_code": _("No table has this code. A seat’s code is given at its table’s link."),
        "not_sent": _("That may not have reached the table. Look, and try again."),
        "ok": _("OK"),
        "pitch": _("Open a table, send the link, and roll with your friends."),
        "player": _("Player"),
        "players": _("Players"),
        "qr": _("QR code of the link"),
        "retry": _("Try again"),
        "review": _("Review"),
        "roll": _("Roll {number}", number="{number}"),
        "rules": _("Rules"),
        "scorecard": _("Scorecard"),
        "share": _("Share"),
        "sound": _("Sound on your turn"),
        "table": _("Table"),
        "tables": _("Your tables"),
        "tally": _("Tally"),
        "taken_back": _("An entry was taken back."),
        "tip": _("Tip"),
        "undo": _("Undo"),
        "wait": _("One moment: your last move is on its way."),
        "watch": _("Only watch"),
        "which_roll": _("Which roll of the turn is this?"),
        "why": _("Why?"),
        "working": _("Working it out…"),
        "you": _("You"),
    }
