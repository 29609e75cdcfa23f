"""Rules of thumb, and the casual play that they improve on. None of it needs a solution."""

from yahtzee_tui.coach.bots import choose
from yahtzee_tui.engine import Choice, Keep, Level, Position


def casual_move(position: Position) -> Choice:
    """The easy computer player's, but without an odd die beside matching ones."""
    move = choose(Level.EASY, position, None)
    if not isinstance(move, Keep):
        return move
    matching = tuple(face for face in move.faces if move.faces.count(face) > 1)
    return Keep(matching) if matching else move
