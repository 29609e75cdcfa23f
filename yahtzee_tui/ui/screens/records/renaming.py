"""Renaming a person in all games."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from yahtzee_tui.engine.players import name_key
from yahtzee_tui.i18n import _
from yahtzee_tui.play.names import with_default_names
from yahtzee_tui.ui.screens.dialog import confirm
from yahtzee_tui.ui.screens.naming import NameDialog
from yahtzee_tui.ui.shell import Shell


def ask_new_name(
    app: Shell, old: str, people: list[str], then: Callable[[str], Awaitable[None]]
) -> None:
    """A name that is in use is asked about first."""
    taken = {name_key(name) for name in people} - {name_key(old)}

    async def named(new: str | None) -> None:
        if new and name_key(new) in taken:
            text = _("Merge {old} into {new}? This cannot be undone.", old=old, new=new)
            confirm(app, text, no=_("Cancel"), yes=_("Merge"), then=lambda: then(new))
        elif new:
            await then(new)

    prompt = _("Rename {name} in all games. A name that is in use merges the two.", name=old)
    app.push_screen(NameDialog(prompt, old), named)


def rename(app: Shell, old: str, new: str) -> None:
    """In the stored games, and among the remembered players."""
    app.store.rename(old, new)
    remembered = app.settings.players
    seats = (
        replace(seat, name=new) if name_key(named.name) == name_key(old) and not seat.bot else seat
        for seat, named in zip(remembered, with_default_names(remembered), strict=True)
    )
    app.change_settings(players=tuple(seats))
