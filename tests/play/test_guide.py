from yahtzee_tui.coach.advice import advise
from yahtzee_tui.engine import Keep
from yahtzee_tui.engine.dice import faces_at
from yahtzee_tui.play import intents
from yahtzee_tui.play.controller import Refused
from yahtzee_tui.play.guide import STEPS, Guide


def test_every_move_that_the_guide_asks_for_is_the_best(solutions):
    guide = Guide("Ann")
    for step in STEPS:
        assert guide.step is step
        view = guide.view
        if view.game.dice and not step.hold:
            move = step.box or Keep(faces_at(view.faces, view.held))
            assert advise(solutions("house"), view.position)[0].choice == move, step.text
        for position in step.hold - view.held:
            guide.send(intents.ToggleHold(position))
        if not step.hold:
            guide.send(intents.Enter(step.box) if step.box else intents.RollDice())
    assert guide.step is None
    entries = {"fives": 20, "large-straight": 40, "chance": 25, "ones": 0}
    assert guide.view.game.card.filled == entries


def test_another_move_is_refused_and_changes_nothing():
    guide, events = Guide("Ann"), []
    guide.send(intents.RollDice())
    guide.watch(events.append)
    before = guide.view
    for intent in (
        intents.RollDice(),
        intents.ToggleHold(1),
        intents.Enter("fives"),
        intents.Undo(),
    ):
        guide.send(intent)
    assert events == [Refused("Not just now.")] * 4
    assert (guide.view, guide.step) == (before, STEPS[1])
