"""Games with every kind of move and setup that a record has to hold."""

from tests.games import new_game, played, seats
from yahtzee_tui.engine import (
    EXAMPLES,
    RULE_SETS,
    ComeBack,
    End,
    Game,
    Join,
    LastRound,
    Leave,
    Level,
    Player,
    Setup,
    Written,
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


def shortened():
    return played(played(new_game(players="Ann,Bob"), 5).apply(LastRound(4)))


def with_a_head_start():
    """Kit, who is someone else at this table than the name says, wins only by it."""
    return played(new_game(players=[Player("Ann"), Player("Kit", head_start=150, id="p2")]))


UNUSUAL_GAMES = {
    "shortened": shortened(),
    "head start": with_a_head_start(),
    "own boxes": played(new_game(EXAMPLES["generala"])),
    "out of turn": new_game(EXAMPLES["generala"], "Ann,Bob", real_dice=True).write(
        1, Written("full-house", (2, 2, 3, 3, 3), served=True)
    ),
    "seats": come_and_go(),
    "ended": ended_early(),
    "custom": played(new_game(SUNDAY)),
    "classic": played(new_game("classic"), 2),
    "champion": new_game(players="Ann,bot:champion").roll(),
    "first": played(Game.start(Setup(RULE_SETS["house"], seats("Ann,Bob"), 1, first=1)), 3),
    "points": new_game(real_dice=True).enter("chance", 22).enter("yahtzee", 0),
}
