"""What is at stake, in a player's words. None of it needs a solution, or NumPy."""

from collections.abc import Sequence

from yahtzee_tui.coach.reach import highest_total, lowest_total
from yahtzee_tui.engine import Box, Card, Game
from yahtzee_tui.engine.boxes import YAHTZEE
from yahtzee_tui.engine.dice import HANDS, five_alike
from yahtzee_tui.i18n import _
from yahtzee_tui.views.words import box_label


def percentages(chances: Sequence[float]) -> tuple[int, ...]:
    """Whole numbers that add up to 100. Only no chance at all is 0, so only a sure win is 100."""
    exact = [100 * chance for chance in chances]
    shown = [max(1, round(share)) if share else 0 for share in exact]
    while excess := sum(shown) - 100:
        step = -1 if excess > 0 else 1
        free = [seat for seat, share in enumerate(exact) if share and shown[seat] + step > 0]
        furthest_off = max(free, key=lambda seat: step * (exact[seat] - shown[seat]))
        shown[furthest_off] += step
    return tuple(shown)


def stakes_text(game: Game) -> str:
    """Why the rounds seem to have gone back, or what a last turn needs. Mostly empty."""
    if game.finished or len(game.contenders) < 2:
        return ""
    if game.round < game.furthest_round and not game.setup.real_dice:
        return _("{name} is making up missed turns.", name=game.player.name)
    if game.shortened:
        return _("Round {round} is the last: the leader wins.", round=game.rounds)
    return _last_turn_text(game) if len(game.card.open_boxes) == 1 else ""


def _last_turn_text(game: Game) -> str:
    cards = {game.players[seat].name: game.cards[seat] for seat in game.contenders}
    floors = {name: lowest_total(card) for name, card in cards.items()}
    ceilings = {name: highest_total(card) for name, card in cards.items()}
    leader, name = max(floors, key=floors.__getitem__), game.player.name
    if all(floors[leader] > ceiling for other, ceiling in ceilings.items() if other != leader):
        return _("{name} cannot be caught", name=leader)
    if ceilings[name] < floors[leader]:
        return _("{name} cannot catch {leader}", name=name, leader=leader)
    del cards[name]
    return _need_text(name, game.card, list(cards.values()))


def _need_text(name: str, card: Card, rivals: Sequence[Card]) -> str:
    """For a player with one box open, who can at least draw level with the best of `rivals`."""
    lead = max(rival.total for rival in rivals)
    if card.total > lead:
        return _("{name} leads by {points}", name=name, points=card.total - lead)
    (box,) = card.open_boxes
    rolls = (False, True) if box in card.rules.served_boxes else (False,)
    ends = {(dice, first): card.enter(box, dice, first) for dice in HANDS for first in rolls}
    enough = (dice for (dice, _first), end in ends.items() if end.total >= lead)
    if card.rules.has_yahtzee_box and all(map(five_alike, enough)):
        yahtzee = box_label(card.rules, YAHTZEE)
        return _("Only a {yahtzee} will do for {name}", yahtzee=yahtzee, name=name)
    can_pass = any(end.total > lead for end in ends.values())
    goal = lead + 1 if can_pass else lead
    need = _least_needed(card, box, goal, [end for end in ends.values() if end.total >= goal])
    if not can_pass:
        return _("{name} needs {need} to draw level", name=name, need=need)
    if any(rival.open_boxes for rival in rivals):
        return _("{name} needs {need} to take the lead", name=name, need=need)
    return _("{name} needs {need} to win", name=name, need=need)


def _least_needed(card: Card, box: Box, goal: int, enough: Sequence[Card]) -> str:
    """The points that are missing; or those in the box, if the upper bonus makes up the rest."""
    missing = goal - card.total
    plain = [end for end in enough if end.yahtzee_bonus == card.yahtzee_bonus]
    least = min((end.filled[box] for end in plain), default=missing)
    if least < missing:
        return _("{points} in {box}", points=least, box=box_label(card.rules, box))
    return str(missing)
