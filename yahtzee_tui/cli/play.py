"""Starting the game itself: the command line without a command."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from yahtzee_tui.cli import values
from yahtzee_tui.cli.output import is_terminal
from yahtzee_tui.cli.parser import Parser, given, keep_apart
from yahtzee_tui.cli.stored import open_store
from yahtzee_tui.engine import DEFAULT_RULES, BadInput, Level, Player, Refusal
from yahtzee_tui.i18n import _
from yahtzee_tui.i18n.catalogue import Viewer, choose_language, speak_to
from yahtzee_tui.i18n.encoding import terminal_encoding
from yahtzee_tui.play import effects
from yahtzee_tui.play.daily import daily_player
from yahtzee_tui.play.games import Games, lobby_for
from yahtzee_tui.storage.database import Database
from yahtzee_tui.storage.settings import Settings, load_settings, remember, settings_problems
from yahtzee_tui.ui.launch import run

_NEW_GAME = ("--rules", "--seed", "--real-dice")


def play(parser: Parser) -> int:
    text = _(
        "start a game for these players, such as “Ann,Bob,bot:expert”; the computer's levels "
        "are {choices}",
        choices=", ".join(Level),
    )
    add_players(parser, text)
    parser.rules_option(default=None)
    fixed = _("fix the dice; the game stays out of the high scores")
    parser.option("--seed", "N", fixed, type=values.seed)
    add_real_dice(parser)
    parser.switch("--resume", _("continue the latest unfinished game"))
    parser.switch("--daily", _("play today's dice, the same for everyone"))
    arguments = read_for_screens(parser)
    keep_apart(arguments, "--resume", "--daily", "--players", *_NEW_GAME)
    keep_apart(arguments, "--daily", *_NEW_GAME)
    players, rules = checked_players(arguments), arguments.rules or DEFAULT_RULES
    if arguments.daily and players and (len(players) > 1 or players[0].bot):
        raise BadInput("The daily game is for one person: give --players a single name.")

    problems = settings_problems()  # before `remember` replaces a faulty file
    with open_for_screens(arguments) as (games, settings):
        games.store.database.news += problems
        controller = None
        if arguments.resume and not (controller := games.to_continue()):
            raise Refusal("There is no unfinished game to resume: run yahtzee-tui to start one.")
        if arguments.daily:
            controller = games.daily(daily_player(players or settings.players, games.store))
        elif given(arguments, "--players", *_NEW_GAME):
            if players:
                remember(players=players, rules=rules, real_dice=arguments.real_dice)
                settings = _settings(arguments)
            chosen = replace(
                settings,
                players=players or (Player(""),),
                rules=rules,
                real_dice=arguments.real_dice,
                best_of=None,
            )
            controller = games.open(effects.started(lobby_for(chosen), arguments.seed))
        return run(games, settings, controller)


def add_players(parser: Parser, text: str) -> None:
    parser.option("--players", _("NAMES"), text, type=values.players, action="extend")


def add_real_dice(parser: Parser) -> None:
    parser.switch("--real-dice", _("keep the score for dice that you roll yourselves"))


def read_for_screens(parser: Parser) -> Namespace:
    parser.switch("--ascii", _("draw without box characters"))
    parser.switch("--no-animation", _("show each roll at once"))
    arguments = parser.read()
    speak_to(Viewer(choose_language(arguments.lang, terminal_encoding(sys.stdout))))
    return arguments


def checked_players(arguments: Namespace) -> tuple[Player, ...]:
    """Those of `--players` as they were typed: a name that is left to the default is blank."""
    if arguments.players:
        lobby_for(Settings(players=tuple(arguments.players)))
    return tuple(arguments.players or ())


@contextmanager
def open_for_screens(arguments: Namespace) -> Iterator[tuple[Games, Settings]]:
    if os.environ.get("TERM") == "dumb":
        raise Refusal("The game cannot be drawn with TERM=dumb: run it in a full terminal.")
    if not all(map(is_terminal, (sys.stdin, sys.stdout, sys.stderr))):  # Textual paints to stderr
        raise Refusal(
            "The game needs a terminal, with nothing redirected. For scripts, see --help."
        )
    settings = _settings(arguments)
    with open_store(Database()) as store, closing(Games(store, settings.pace)) as games:
        yield games, settings


def _settings(arguments: Namespace) -> Settings:
    remembered = load_settings()
    return replace(
        remembered,
        language=arguments.lang,
        ascii=remembered.ascii or arguments.ascii or terminal_encoding(sys.stdout) != "utf-8",
        animation=remembered.animation and not arguments.no_animation,
    )
