"""The ways in which a command ends early. Each but the last carries its line for the user."""

from yahtzee_tui.api import BadInput

__all__ = ["BadInput", "Failure", "ReaderGone"]


class Failure(Exception):
    """The arguments were sound, but the job could not be done."""


class ReaderGone(Exception):
    """Whatever was reading the output, such as `head`, has seen enough."""
