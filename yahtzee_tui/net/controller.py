"""The Controller of a table on another machine."""

from yahtzee_tui.engine import IllegalMove
from yahtzee_tui.i18n import say
from yahtzee_tui.net import protocol
from yahtzee_tui.net.guest import Guest
from yahtzee_tui.play.controller import Changed, Controller, Refused
from yahtzee_tui.play.intents import Intent, SeeReview, SeeTip
from yahtzee_tui.play.view import View


class RemoteController(Controller):
    """For a guest whose table has begun its game."""

    def __init__(self, guest: Guest) -> None:
        self._guest = guest
        super().__init__(self._view())
        guest.watchers.append(self._follow)
        guest.refusal_watchers.append(lambda text: self._tell(Refused(text)))

    def send(self, intent: Intent) -> None:
        if isinstance(intent, SeeReview) and not (self.view.role.seats and self._guest.connected):
            return  # a watcher's look closes nobody's undo, and needs no server
        if protocol.can_be_sent(intent):
            self._guest.send(intent)
        else:
            error = (
                IllegalMove("This game has no tips.")
                if isinstance(intent, SeeTip)
                else IllegalMove("Only real dice can be entered by their points.")
            )
            self._tell(Refused(say(error)))

    def start(self) -> None:
        """A shared table runs whether or not one viewer is looking."""

    def pause(self) -> None:
        """See `start`."""

    def _follow(self) -> None:
        if (view := self._view()) != self.view:
            self._tell(Changed(view))

    def _view(self) -> View:
        guest, snapshot = self._guest, self._guest.snapshot
        return View(
            snapshot.record or self.view.record,
            snapshot.role,
            shared=True,
            game_id=guest.history.game_id if snapshot.role.seats else None,
            save_error=guest.history.error,
            away=snapshot.away,
            connected=guest.connected,
            newcomers=snapshot.newcomers,
        )
