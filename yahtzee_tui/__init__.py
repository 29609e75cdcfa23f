"""Yahtzee for the terminal. The names in `__all__` are public; every module is internal."""

__version__ = "1.2.0"
__all__ = ["Game", "IllegalMove", "advise", "score"]

TYPE_CHECKING = False  # `typing` would be the dearest import here

if TYPE_CHECKING:
    from yahtzee_tui.api import Game, IllegalMove, advise, score
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from yahtzee_tui import api

        return getattr(api, name)

    def __dir__():
        return sorted({*globals(), *__all__})
