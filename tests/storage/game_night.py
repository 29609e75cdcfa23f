"""Games that only the second version of the formats can hold."""

from tests.games import new_game, played, seats
from yahtzee_tui.engine import (
    RULE_SETS,
    ComeBack,
    End,
    Game,
    Join,
    Leave,
    Level,
    Player,
    Setup,
)
from yahtzee_tui.engine.rule_description import build_rules

SUNDAY = build_rules({"name": "Sunday; =1", "base": "official", "upper_bonus": 50})


def come_and_go():
    """Ann plays all; a computer helps Bob; Cy joins; Dee is dropped."""
    game = played(new_game(players="Ann,Bob,Dee"), 4).apply(Leave(1, Level.HARD))
    game = played(game, 3).apply(ComeBack(1)).apply(Join(Player("Cy")))
    return played(played(game, 4).apply(Leave(2)))


def ended_early():
    return played(new_game(players="Ann,Bob"), 5).apply(End())


SECOND_VERSION_GAMES = {
    "seats": come_and_go(),
    "ended": ended_early(),
    "custom": played(new_game(SUNDAY)),
    "classic": played(new_game("classic"), 2),
    "champion": new_game(players="Ann,bot:champion").roll(),
    "first": played(Game.start(Setup(RULE_SETS["house"], seats("Ann,Bob"), 1, first=1)), 3),
    "points": new_game(real_dice=True).enter("chance", 22).enter("yahtzee", 0),
}
