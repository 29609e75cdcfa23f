"""Starting a game as the settings describe it."""

from collections.abc import Sequence

from yahtzee_tui.engine import BadInput, Player
from yahtzee_tui.i18n import say
from yahtzee_tui.play.games import new_record
from yahtzee_tui.play.names import with_default_names
from yahtzee_tui.ui.navigation import OpenGame
from yahtzee_tui.ui.screens.page import Page


def start_game(page: Page, players: Sequence[Player], *, always_roll: bool = False) -> None:
    """Opens the board, or says why these players cannot be seated.

    With `always_roll` the program rolls, even if real dice are set.
    """
    app, settings = page.app, page.app.settings
    try:
        record = new_record(
            settings.rules,
            with_default_names(players),
            real_dice=settings.real_dice and not always_roll,
            best_of=settings.best_of,
        )
    except BadInput as error:
        page.complain(say(error))
        return
    if not settings.guide_offered:
        app.change_settings(guide_offered=True)
    page.post_message(OpenGame(app.games.new(record)))
