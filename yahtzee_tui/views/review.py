"""A finished game's review: `follow_game` works it out, slowly, and `review_view` words it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from yahtzee_tui.coach.advice import Outlook, outlook
from yahtzee_tui.coach.race import Race, SeatChances, TurningPoint, follow_race
from yahtzee_tui.coach.review import Decision, PlayerReview, Severity, review
from yahtzee_tui.coach.solution import Solution
from yahtzee_tui.coach.why import Reason, explain
from yahtzee_tui.engine import Box, Game, Keep
from yahtzee_tui.engine.dice import positions_of
from yahtzee_tui.i18n import N_, _
from yahtzee_tui.views.commentary import (
    chance_text,
    cost_text,
    leads_to_text,
    moment_text,
    move_text,
)
from yahtzee_tui.views.stakes import percentages
from yahtzee_tui.views.why import why_text
from yahtzee_tui.views.words import box_label, decimal, dice_text, gain_text, outcome_text

Tone = Literal["good", "neutral", "poor", "bad"]

_GRADES: dict[Severity, tuple[str, Tone]] = {
    Severity.INACCURACY: (N_("Small mistake: it cost {cost}"), "poor"),
    Severity.MISTAKE: (N_("Mistake: it cost {cost}"), "bad"),
    Severity.BLUNDER: (N_("Big mistake: it cost {cost}"), "bad"),
}
_TERMS = N_("Head start"), N_("Par"), N_("Luck"), N_("Mistakes"), N_("Stand-in"), N_("Unplayed")
_ALWAYS_SHOWN = _TERMS[1:4]


class Findings(Struct, frozen=True):
    """What the coach has made of a game so far, in no language."""

    game: Game
    race: Race
    whole: bool
    """Until then, a mistake cannot be told from a move that was made to win."""
    notes: dict[tuple[int, int], tuple[Reason | None, Outlook]] = {}
    """By seat, and number of its decision."""


class Step(Struct, frozen=True):
    """One decision. `kept`, `box` and `better_box` are for drawing it."""

    round: int
    moment: str
    dice: tuple[int, ...]
    """In order."""
    kept: tuple[int, ...]
    box: Box | None
    better_box: Box | None
    played: str
    facts: tuple[tuple[str, str], ...]
    """Labelled: what was rolled, what was played, and then any better moves."""
    cost: str
    verdict: str
    tone: Tone
    why: str
    leads_to: str
    """Where the best move ends the turn, if it is a hold."""


class SeatReview(Struct, frozen=True):
    name: str
    total: int
    headline: str
    sum: str
    """Par, luck, mistakes and any other terms, adding up to the total."""
    strength: str
    """Empty unless the card is full, and the player's own work."""
    expected: tuple[float, ...]
    """The expected final score at the start, and then before and after each step."""
    steps: tuple[Step, ...]
    mistakes: tuple[int, ...]
    """Numbers of steps, the costliest first."""
    luckiest: int | None
    """The number of the step with the luckiest roll."""


class RaceTurn(Struct, frozen=True):
    seat: int
    round: int
    text: str


class Swing(Struct, frozen=True):
    """A turning point. `turn` is a place among the review's turns."""

    turn: int
    seat: int
    text: str


class Review(Struct, frozen=True):
    outcome: str
    seats: tuple[SeatReview, ...]
    table: tuple[tuple[str, ...], ...]
    """A row of headings, and one for each seat, which begins with its name."""
    legend: str
    turns: tuple[RaceTurn, ...]
    chances: tuple[tuple[int | None, ...], ...]
    """Percent by seat, at the start and after each turn so far. Empty for a game alone."""
    turning_points: tuple[Swing, ...]
    """In the order of the game."""
    whole: bool


def follow_game(solution: Solution, game: Game) -> Iterator[Findings]:
    """The findings as they grow; the last has the reasons too. Real dice raise ValueError."""
    if len(game.seats) == 1:
        race = Race(review(solution, game), ())
    else:
        for race in follow_race(solution, game):
            yield Findings(game, race, whole=False)
    yield Findings(game, race, whole=True)
    notes = {
        (seat, number): _note(solution, decision)
        for seat, player in enumerate(race.reviews)
        for number, decision in enumerate(player.decisions)
        if decision.judged and not decision.for_the_win
    }
    yield Findings(game, race, True, notes)


def study_game(solution: Solution, game: Game) -> Findings:
    *_earlier, findings = follow_game(solution, game)
    return findings


def review_view(findings: Findings, you: int | None = None) -> Review:
    """The seat `you` is spoken to, and the others are spoken of."""
    game, race = findings.game, findings.race
    points = sorted(race.turning_points, key=lambda point: point.turn)
    return Review(
        outcome=outcome_text(game),
        seats=tuple(_seat(findings, seat, seat == you) for seat in range(len(game.seats))),
        table=_table(findings),
        legend=_(
            "Par is what best play averages. Luck is what the dice added or took, "
            "and mistakes are the points that choices gave away."
        ),
        turns=tuple(_turns(game)),
        chances=tuple(map(_percentages, race.chances)),
        turning_points=tuple(Swing(at.turn, at.seat, _swing_text(game, at)) for at in points),
        whole=findings.whole,
    )


def _headline(player: PlayerReview, name: str | None) -> str:
    """A game in a few sentences, whose numbers add up with par. Without a name it says "you"."""
    terms = player.terms
    if name is None:
        lucky = N_("You scored {total}. The dice gave you {luck}, your choices cost you {cost}.")
        unlucky = N_("You scored {total}. The dice cost you {luck}, your choices {cost}.")
    else:
        lucky = N_("{name} scored {total}. The dice gave {luck}, the choices cost {cost}.")
        unlucky = N_("{name} scored {total}. The dice cost {luck}, the choices {cost}.")
    values = {"name": name, "total": player.total, "luck": abs(terms.luck), "cost": -terms.mistakes}
    asides = {
        N_("Of that, {points} went into a better chance of winning."): round(player.invested),
        N_("The computer stood in, and its choices cost {points}."): -terms.stand_in,
        N_("The turns not played were worth {points}."): -terms.unplayed,
        N_("The total includes a head start of {points}."): terms.head_start,
    }
    told = (_(aside, points=points) for aside, points in asides.items() if points)
    return " ".join([_(unlucky if terms.luck < 0 else lucky, **values), *told])


def _note(solution: Solution, decision: Decision) -> tuple[Reason | None, Outlook]:
    position, made, best = decision.position, decision.made, decision.best
    ends = outlook(solution, position, best) if isinstance(best, Keep) else ()
    if decision.cost:
        return explain(solution, position, best, made), ends
    to_win, win = decision.better_to_win, decision.win or 0.0
    wins = win + (decision.win_cost or 0), win
    return explain(solution, position, to_win, made, wins) if to_win else None, ends


def _seat(findings: Findings, seat: int, is_viewer: bool) -> SeatReview:
    player, name = findings.race.reviews[seat], findings.game.players[seat].name
    labelled = zip(_TERMS, player.terms, strict=True)
    (first, start), *later = ((_(term), at) for term, at in labelled if at or term in _ALWAYS_SHOWN)
    added = (f"{'−' if points < 0 else '+'} {term.lower()} {abs(points)}" for term, points in later)
    strength = player.rounded_strength if findings.whole else None
    expected, steps = [player.head_start + player.par], []
    for number, decision in enumerate(player.decisions):
        expected += [decision.expected + decision.cost, decision.expected]
        steps.append(_step(decision, findings.whole, *findings.notes.get((seat, number), ())))
    return SeatReview(
        name=name,
        total=player.total,
        headline=_headline(player, None if is_viewer else name),
        sum=" ".join([f"{first} {start}", *added, f"= {player.total}"]),
        strength="" if strength is None else _("Playing strength {strength}", strength=strength),
        expected=tuple(round(score, 1) for score in expected),
        steps=tuple(steps),
        mistakes=tuple(map(player.decisions.index, player.errors)) if findings.whole else (),
        luckiest=player.decisions.index(player.luckiest) if player.luckiest else None,
    )


def _step(decision: Decision, whole: bool, why: Reason | None = None, ends: Outlook = ()) -> Step:
    position, made, best = decision.position, decision.made, decision.best
    dice, played = tuple(sorted(position.dice)), move_text(position, made)
    luck = f"{'−' if decision.luck < 0 else '+'}{decimal(abs(decision.luck))}"
    rolled = _("{dice}, luck {luck}", dice=dice_text(dice), luck=luck)
    facts = [(_("Rolled"), rolled), (_("Played"), played)]
    missed = bool(decision.cost) and decision.judged
    if missed:
        label = _("For points") if decision.for_the_win else _("Best")
        facts.append((label, move_text(position, best)))
    if (to_win := decision.better_to_win) and not (missed and to_win == best):
        facts.append((_("To win"), move_text(position, to_win)))
    verdict, tone = _verdict(decision, checked=whole or decision.win is not None)
    return Step(
        round=decision.round,
        moment=moment_text(position),
        dice=dice,
        kept=tuple(sorted(positions_of(dice, made.faces))) if isinstance(made, Keep) else (),
        box=None if isinstance(made, Keep) else made,
        better_box=best if missed and not decision.for_the_win and isinstance(best, Box) else None,
        played=played,
        facts=tuple(facts),
        cost=cost_text(decision.cost),
        verdict=_(verdict, cost=cost_text(decision.cost)),
        tone=tone,
        why=why_text(why, with_cost=False) if why else "",
        leads_to=leads_to_text(position, ends),
    )


def _verdict(decision: Decision, checked: bool) -> tuple[str, Tone]:
    if not decision.judged:
        return N_("Not judged: the game was being cut short"), "neutral"
    if decision.stand_in:
        return N_("The computer’s move: it cost {cost}"), "neutral"
    if not decision.cost:
        return N_("The most points") if decision.better_to_win else N_("The best move"), "good"
    if not checked:
        return N_("It cost {cost}. Checking…"), "neutral"
    if decision.for_the_win:
        return N_("It gave up {cost} to win"), "good"
    if decision.severity is None:
        return N_("Close: it cost {cost}"), "good"
    return _GRADES[decision.severity]


def _table(findings: Findings) -> tuple[tuple[str, ...], ...]:
    """Beside par, luck and mistakes, a term has a column only if some seat needs it."""
    players = findings.race.reviews
    columns = [
        ("", *(player.name for player in findings.game.players)),
        (_("Total"), *(str(player.total) for player in players)),
    ]
    for term, *points in zip(_TERMS, *(player.terms for player in players), strict=True):
        if any(points) or term in _ALWAYS_SHOWN:
            columns.append((_(term), *(_signed(each, plus=term == "Luck") for each in points)))
    strengths = (player.rounded_strength if findings.whole else None for player in players)
    columns.append((_("Strength"), *("–" if each is None else str(each) for each in strengths)))
    return tuple(zip(*columns, strict=True))


def _signed(points: int, plus: bool) -> str:
    return f"+{points}" if plus and points > 0 else str(points).replace("-", "−")


def _turns(game: Game) -> Iterator[RaceTurn]:
    for turn in game.turns:
        text = _(
            "Round {round}, {name}: {points} in {box}",
            round=turn.round,
            name=game.players[turn.seat].name,
            points=gain_text(turn),
            box=box_label(game.rules, turn.box),
        )
        yield RaceTurn(turn.seat, turn.round, text)


def _percentages(chances: SeatChances) -> tuple[int | None, ...]:
    present = [chance for chance in chances if chance is not None]
    shares = iter(percentages(present) if present else ())
    return tuple(None if chance is None else next(shares) for chance in chances)


def _swing_text(game: Game, point: TurningPoint) -> str:
    turn, decision = game.turns[point.turn], point.decision
    swing = _(
        "Round {round}, {name}: from {before} to {after}.",
        round=point.round,
        name=game.players[point.seat].name,
        before=chance_text(point.before, 0),
        after=chance_text(point.after, 0),
    )
    if decision and decision.best_to_win:
        made = move_text(decision.position, decision.made)
        best = move_text(decision.position, decision.best_to_win)
        cause = N_("A decision: {made} instead of {best}.")
        if decision.stand_in:
            cause = N_("The computer’s decision: {made} instead of {best}.")
        return swing + " " + _(cause, made=made, best=best)
    good, bad = N_("Good luck: {points} in {box}."), N_("Bad luck: {points} in {box}.")
    cause = good if point.after > point.before else bad
    return swing + " " + _(cause, points=gain_text(turn), box=box_label(game.rules, turn.box))
