"""Starting a game as the settings describe it."""

from collections.abc import Sequence
from dataclasses import replace

from yahtzee_tui.engine import BadInput, Player
from yahtzee_tui.i18n import say
from yahtzee_tui.play import effects
from yahtzee_tui.play.games import lobby_for
from yahtzee_tui.ui.screens.page import Page


def start_game(page: Page, players: Sequence[Player], *, always_roll: bool = False) -> None:
    """Opens the board, or says why these players cannot be seated.

    With `always_roll` the program rolls, even if real dice are set.
    """
    app, settings = page.app, page.app.settings
    try:
        real_dice = settings.real_dice and not always_roll
        table = effects.started(
            lobby_for(replace(settings, players=tuple(players), real_dice=real_dice))
        )
    except BadInput as error:
        page.complain(say(error))
        return
    if not settings.guide_offered:
        app.change_settings(guide_offered=True)
    app.sit_at(app.games.open(table))
