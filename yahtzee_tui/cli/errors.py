"""The ways in which a command ends early. BadInput and Failure carry their one line."""

from yahtzee_tui.api.checks import BadInput

__all__ = ["BadInput", "Failure", "ReaderGone"]


class Failure(Exception):
    """The arguments were sound, but the job could not be done."""


class ReaderGone(Exception):
    """Whatever was reading the output, such as `head`, has seen enough."""
