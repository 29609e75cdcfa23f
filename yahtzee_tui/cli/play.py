"""Starting the game itself. Start-up time counts here: import nothing that can wait."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from yahtzee_tui.cli.errors import BadInput, Failure
from yahtzee_tui.cli.output import is_terminal
from yahtzee_tui.cli.parser import Parser
from yahtzee_tui.cli.players import read_players
from yahtzee_tui.cli.stored import open_store
from yahtzee_tui.cli.values import read_rules, read_seed, refuse_together
from yahtzee_tui.engine import Level, Player, Refusal, RuleSet
from yahtzee_tui.engine.players import seated
from yahtzee_tui.i18n import N_, _, say
from yahtzee_tui.i18n.catalogue import Viewer, choose_language, speak_to
from yahtzee_tui.i18n.encoding import terminal_encoding
from yahtzee_tui.play.controller import Controller
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.play.games import Games, new_record
from yahtzee_tui.play.names import with_default_names
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.settings import Settings, load_settings, remember, settings_problems

USAGE = N_(
    "yahtzee-tui\n"
    "yahtzee-tui --players NAMES [--rules KEY] [--seed N] [--real-dice]\n"
    "yahtzee-tui --resume\n"
    "yahtzee-tui --daily [--players NAME]\n"
    "yahtzee-tui COMMAND [--help]"
)


class _NewGame(NamedTuple):
    seats: tuple[Player, ...]
    """As it was typed: a name that is left to the default is blank."""
    rules: RuleSet
    seed: int | None


def add_arguments(parser: Parser) -> None:
    players = _(
        "start a game for these players, such as “Ann,Bob,bot:expert”; the computer's levels "
        "are {choices}",
        choices=", ".join(Level),
    )
    parser.option("--players", _("NAMES"), players, many=True)
    parser.rules_option()
    parser.option("--seed", "N", _("fix the dice; the game stays out of the high scores"))
    parser.switch("--real-dice", _("keep the score for dice that you roll yourselves"))
    parser.switch("--resume", _("continue the latest unfinished game"))
    parser.switch("--daily", _("play today's dice, the same for everyone"))
    add_look_switches(parser)


def add_look_switches(parser: Parser) -> None:
    parser.switch("--ascii", _("draw without box characters"))
    parser.switch("--no-animation", _("show each roll at once"))


def run(arguments: Namespace) -> int:
    encoding = terminal_encoding(sys.stdout)
    speak_to(Viewer(choose_language(arguments.lang, encoding)))
    _refuse_conflicts(arguments)
    new_game = _read_new_game(arguments)
    require_terminal()
    problems = settings_problems()  # before `remember` replaces a faulty file
    if new_game and arguments.players is not None and not arguments.daily:
        remember(players=new_game.seats, rules=new_game.rules, real_dice=arguments.real_dice)
    settings = settings_for(arguments, encoding)
    with open_store(Database()) as store, closing(Games(store, settings.pace)) as games:
        store.database.news += problems
        controller = _controller(games, arguments, new_game, settings)

        from yahtzee_tui.ui.launch import run as run_app

        return run_app(games, settings, controller)


def _game_flags(arguments: Namespace) -> list[str]:
    """Those flags that were given and shape a new game."""
    given = {
        "--players": arguments.players is not None,
        "--rules": arguments.rules is not None,
        "--seed": arguments.seed is not None,
        "--real-dice": arguments.real_dice,
    }
    return [flag for flag, present in given.items() if present]


def _refuse_conflicts(arguments: Namespace) -> None:
    flags = _game_flags(arguments)
    if arguments.resume:
        refuse_together("--resume", ["--daily"] if arguments.daily else flags)
    if arguments.daily:
        refuse_together("--daily", [flag for flag in flags if flag != "--players"])


def _read_new_game(arguments: Namespace) -> _NewGame | None:
    if not _game_flags(arguments):
        return None
    seats = read_players(arguments.players or ())
    if arguments.daily and (len(seats) > 1 or seats[0].bot):
        raise BadInput(_("The daily game is for one person: give --players a single name."))
    _check_seats(seats)
    return _NewGame(seats, read_rules(arguments.rules), read_seed(arguments.seed))


def _check_seats(seats: Sequence[Player]) -> None:
    try:
        seated(with_default_names(seats))
    except Refusal as error:
        raise BadInput(say(error)) from None


def require_terminal() -> None:
    if os.environ.get("TERM") == "dumb":
        raise Failure(_("The game cannot be drawn with TERM=dumb: run it in a full terminal."))
    if not all(map(is_terminal, (sys.stdin, sys.stdout, sys.stderr))):  # Textual paints to stderr
        raise Failure(
            _("The game needs a terminal, with nothing redirected. For scripts, see --help.")
        )


def settings_for(arguments: Namespace, encoding: str) -> Settings:
    remembered = load_settings()
    return replace(
        remembered,
        language=arguments.lang,
        ascii=remembered.ascii or arguments.ascii or encoding != "utf-8",
        animation=remembered.animation and not arguments.no_animation,
    )


def _controller(
    games: Games, arguments: Namespace, new_game: _NewGame | None, settings: Settings
) -> Controller | None:
    """The game to go straight to, or None for the setup screen."""
    if arguments.resume:
        return _latest_unfinished(games)
    if arguments.daily:
        seats = new_game.seats if new_game else settings.players
        return games.daily(daily_player(seats, games.store))
    if new_game is None:
        return None
    players = with_default_names(new_game.seats)
    return games.new(
        new_record(new_game.rules, players, seed=new_game.seed, real_dice=arguments.real_dice)
    )


def _latest_unfinished(games: Games) -> Controller:
    if controller := games.to_continue():
        return controller
    raise Failure(_("There is no unfinished game to resume: run yahtzee-tui to start one."))
