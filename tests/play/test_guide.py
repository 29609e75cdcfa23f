from tests.play.sitting import do, game_of, refused
from yahtzee_tui.coach.advice import advise
from yahtzee_tui.engine import Keep
from yahtzee_tui.engine.dice import faces_at
from yahtzee_tui.play import actions
from yahtzee_tui.play.guide import STEPS, Guide


def test_every_move_that_the_guide_asks_for_is_the_best(solutions):
    guide = Guide("Ann", computers=None)
    for step in STEPS:
        assert guide.step is step
        game, held = game_of(guide), guide.table.record.draft.held
        if game.dice and (step.box or step.faces):
            move = step.box or Keep(faces_at(game.dice, held))
            assert advise(solutions("house"), game.position)[0].choice == move, step.text
        if step.hold:
            do(guide, *map(actions.ToggleHold, step.hold - held))
        elif step.box:
            do(guide, actions.Enter(step.box))
        else:
            do(guide, actions.RollDice() if step.faces else actions.SeeTip())
    assert guide.step is None
    entries = {"fives": 20, "large-straight": 40, "full-house": 25, "yahtzee": 50}
    assert game_of(guide).card.filled == entries
    assert do(guide, actions.RollDice()).dice


def test_another_move_is_refused_and_changes_nothing():
    guide = Guide("Ann", computers=None)
    do(guide, actions.RollDice())
    others = actions.RollDice(), actions.ToggleHold(1), actions.Enter("fives"), actions.Undo()
    assert all(refused(guide, action, "Not just now.") for action in others)
    assert guide.step is STEPS[1]
