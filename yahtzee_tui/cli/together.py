"""The commands of shared tables: `host`, `join` and `serve`."""

import asyncio
from argparse import Namespace
from contextlib import closing

from yahtzee_tui.cli import play, values
from yahtzee_tui.cli.output import complain, show
from yahtzee_tui.cli.parser import Parser, keep_apart
from yahtzee_tui.cli.stored import open_store
from yahtzee_tui.engine import DEFAULT_RULES, BadInput, Player
from yahtzee_tui.engine.players import checked_name
from yahtzee_tui.engine.rule_description import rules_to_json
from yahtzee_tui.i18n import _
from yahtzee_tui.net import hosting
from yahtzee_tui.net.addresses import (
    DEFAULT_PORT,
    LOOPBACK,
    Address,
    Link,
    chosen_address,
    outside_url,
)
from yahtzee_tui.net.client import RemoteController
from yahtzee_tui.play import actions
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.games import Games, lobby_for
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.settings import Settings, load_settings
from yahtzee_tui.ui.launch import run
from yahtzee_tui.ui.together import Together

_SERVE_ADDRESS = Address(LOOPBACK, DEFAULT_PORT)


def host(parser: Parser) -> int:
    _add_people(parser, _("all who play at this terminal, such as “Ann,Bob,bot:expert”"))
    parser.rules_option(default=None)
    play.add_real_dice(parser)
    _add_server(parser, _("where to listen; port 0 picks a free one (default: the home network)"))
    arguments = play.read_for_screens(parser)
    players = _people(arguments)
    address = chosen_address(arguments.listen)
    with play.open_for_screens(arguments) as (games, settings):

        async def sit_down() -> tuple[Together, Controller]:
            chosen = Settings(
                players or (Player(_usual_name(settings)),),
                arguments.rules or DEFAULT_RULES,
                arguments.real_dice,
            )
            controller = games.to_host(lobby_for(chosen), not players, arguments.rules)
            if arguments.rules:  # for a table that is between games
                controller.send(actions.SetRules(rules_to_json(arguments.rules)))
            if arguments.real_dice:
                controller.send(actions.SetDice(True))
            together = Together(games, hosting.Hosting(games, address, arguments.url))
            await together.serve(controller)
            return together, controller

        return run(games, settings, None, sit_down)


def join(parser: Parser) -> int:
    text = _("a table's link; or a server's address, for a new table")
    parser.argument("link", _("LINK"), text, type=Link.read)
    _add_people(parser, _("all who play at this terminal, such as “Ann,Bob”"))
    arguments = play.read_for_screens(parser)
    players = _people(arguments)
    if any(player.bot for player in players):
        raise BadInput("Only the host adds computer players: leave them out of --players.")
    with play.open_for_screens(arguments) as (games, settings):

        async def sit_down() -> tuple[Together, Controller]:
            names, usual = [player.name for player in players], _usual_name(settings)
            return Together(games), await RemoteController.join(
                arguments.link, games.store, names, usual
            )

        return run(games, settings, None, sit_down)


def serve(parser: Parser) -> None:
    text = _(
        "where to listen; port 0 picks a free one (default: {address})", address=_SERVE_ADDRESS
    )
    _add_server(parser, text)
    arguments = parser.read()
    address = chosen_address(arguments.listen) or _SERVE_ADDRESS

    def listening(url: str, address: Address) -> None:
        show(url)
        show(_("Listening on {address}. Ctrl+C stops; the tables are kept.", address=address))

    with open_store(Database()) as store, closing(Games(store, load_settings().pace)) as games:
        asyncio.run(hosting.serve(games, address, arguments.url, listening, complain))


def _add_people(parser: Parser, players_text: str) -> None:
    parser.option("--name", _("NAME"), _("your name at the table"), type=values.typed)
    play.add_players(parser, players_text)


def _people(arguments: Namespace) -> tuple[Player, ...]:
    """Who sits down at this terminal. Empty, if the command line does not say."""
    keep_apart(arguments, "--name", "--players")
    if arguments.name is None:
        return play.checked_players(arguments)
    return (Player(checked_name(arguments.name)),)


def _add_server(parser: Parser, listen_text: str) -> None:
    parser.option("--listen", "HOST:PORT", listen_text)
    outside = _("the outside address, where a tunnel or a proxy is in front")
    parser.option("--url", "URL", outside, type=outside_url)


def _usual_name(settings: Settings) -> str:
    return next((player.name for player in settings.players if not player.bot), "")
