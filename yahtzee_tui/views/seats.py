"""The panel of seats, for setup, the lobby and mid-game: who is here, and what can be done."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from yahtzee_tui.engine import Level
from yahtzee_tui.engine.players import MAX_HEAD_START
from yahtzee_tui.engine.series import SERIES_LENGTHS
from yahtzee_tui.i18n import _, ngettext, say
from yahtzee_tui.play import actions
from yahtzee_tui.play.names import level_name, names_at
from yahtzee_tui.play.table import Ask, Person, Table
from yahtzee_tui.views.names import short_names
from yahtzee_tui.views.offers import Button, Viewpoint, menu, on_offer
from yahtzee_tui.views.words import rules_name, series_length_text

_USUAL_STAND_IN = Level.HARD
_HOUR_MINUTES = 60


class SeatView(Struct, frozen=True):
    id: str
    name: str
    tag: str
    colour: int
    playing: bool
    """In the game in play, or else in the next one. All others watch."""
    mine: bool
    note: str
    absent: bool
    buttons: tuple[Button, ...]


class SettingView(Struct, frozen=True):
    """Everyone sees it. It has choices only for who may change it now."""

    label: str
    value: str
    choices: tuple[Button, ...] = ()


class Panel(Struct, frozen=True):
    seats: tuple[SeatView, ...]
    additions: tuple[Button, ...]
    """More people, and their order."""
    rules: str
    can_choose_rules: bool
    """With SetRules, from whichever rule sets the table's machine has."""
    settings: tuple[SettingView, ...]
    start: Button | None
    endings: tuple[Button, ...]
    """The ways to stop the game in play."""
    access: tuple[Button, ...]
    """About the link, and who gets in by it."""
    status: str


class Notice(Struct, frozen=True):
    """Something that stands for as long as it is true, with what can be done about it."""

    text: str
    buttons: tuple[Button, ...] = ()
    urgent: bool = False
    code: str = ""
    """A one-time code. The table's link with `#` and this code does the same."""


def panel(viewpoint: Viewpoint, strengths: Mapping[str, float] | None = None) -> Panel:
    """`strengths` has the playing strengths that are known, by name."""
    table = viewpoint.table
    names, tags, admitted = names_at(table), short_names(table), table.admits(viewpoint.device)
    fair = _fair_head_starts(table, strengths or {})
    listed = [each for each in table.people if not each.gone or table.seat_of(each) is not None]
    listed.sort(key=lambda each: (not _is_playing(table, each), table.seat_of(each) or 0))
    seats = (
        SeatView(
            person.id,
            names[person.id],
            tags[person.id],
            person.colour,
            playing=_is_playing(table, person),
            mine=person.device == viewpoint.device,
            note=_note(viewpoint, person),
            absent=bool(absence_text(table, person)),
            buttons=on_offer(*_seat_buttons(viewpoint, person, names, fair.get(person.id))),
        )
        for person in listed
    )
    return Panel(
        tuple(seats),
        on_offer(*_additions(viewpoint)),
        rules_name(table.game.rules if table.game else table.rules) if admitted else "",
        viewpoint.may(actions.SetRules("")),
        tuple(_settings(viewpoint)) if admitted else (),
        start_button(viewpoint),
        on_offer(*_endings(viewpoint)),
        on_offer(*_access(viewpoint)),
        _status(viewpoint),
    )


def notices(viewpoint: Viewpoint) -> tuple[Notice, ...]:
    """The most pressing first."""
    table, device = viewpoint
    names = names_at(table)
    found = [Notice(say(table.warning), urgent=True)] if table.warning else []
    if device in table.turned_down:
        text = _("The table has said no. That stands until the host lets anyone in.")
        found.append(Notice(text, urgent=True))
    found += filter(None, (_ask_notice(viewpoint, ask) for ask in table.asks))
    for handover in table.handovers:
        if handover.shown_to == device:
            code = " ".join(handover.code[at : at + 3] for at in range(0, len(handover.code), 3))
            text = _(
                "On the other device, open the table and give this code for {name}: {code}",
                name=names[handover.person],
                code=code,
            )
            cancel = viewpoint.offer(_("Cancel"), actions.KeepSeat(handover.person))
            found.append(Notice(text, on_offer(cancel), code=handover.code))
    found += _waiting(viewpoint, names)
    if table.shared and table.game:
        found += filter(None, (_seat_notice(viewpoint, each, names) for each in table.here))
    if device != table.host and table.is_run_by(device):
        found.append(Notice(_("The host is not answering, so you can run the table.")))
    return tuple(found)


def losses(before: Table, viewpoint: Viewpoint) -> str:
    """What has become of the game, or of the people, that this device had. Mostly empty."""
    table, device = viewpoint
    if before.record and not table.record and table.admits(device):
        return _("That game has been deleted.")
    now = {person.id: person.device for person in table.here}
    return " ".join(
        _("{name} now plays on another device.", name=person.name)
        if person.id in now
        else _("{name} is no longer at the table.", name=person.name)
        for person in before.people_of(device)
        if now.get(person.id) != device
    )


def start_button(viewpoint: Viewpoint) -> Button | None:
    last = viewpoint.table.record
    label = _("Start the game")
    if last:
        label = _("Next game") if last.standing.undecided else _("Play again")
    return viewpoint.offer(label, actions.Start())


def absence_text(table: Table, person: Person) -> str:
    seat = table.seat_of(person)
    if person.gone or (table.game and seat is not None and table.game.seats[seat].dropped):
        return _("has left")
    if person.stand_in:
        return _("computer plays")
    return _("away") if table.is_away(person) else ""


def _is_playing(table: Table, person: Person) -> bool:
    return table.seat_of(person) is not None if table.game else person.seated


def _note(viewpoint: Viewpoint, person: Person) -> str:
    table, notes = viewpoint.table, []
    if table.shared and person.device == viewpoint.device:
        notes.append(_("here") if len(table.people_of(person.device)) > 1 else _("you"))
    if table.shared and person == table.host_person:
        notes.append(_("host"))
    if person.bot:
        level = level_name(person.bot)
        named = person.name and not person.name.startswith(level)
        notes.append(_("computer, {level}", level=level) if named else _("computer"))
    if person.head_start:
        notes.append(_("head start {points}", points=person.head_start))
    if not _is_playing(table, person):
        notes.append(_("plays in the next game") if person.seated else _("watching"))
    return " · ".join(filter(None, [*notes, absence_text(table, person)]))


def _seat_buttons(
    viewpoint: Viewpoint, person: Person, names: Mapping[str, str], fair: int | None
) -> Iterator[Button | None]:
    table, offer = viewpoint.table, viewpoint.offer
    who, name, own = person.id, names[person.id], person.device == viewpoint.device
    yield _sit_button(viewpoint, person)
    yield from _deal_in_buttons(viewpoint, person, names)
    yield offer(_("Rename"), actions.Rename(who, name), _("Name"), "name")
    yield menu(_("Level"), (offer(level_name(each), actions.SetLevel(who, each)) for each in Level))
    stand_ins = (offer(level_name(each), actions.StandIn(who, each)) for each in Level)
    yield menu(_("Let the computer play"), stand_ins)
    yield offer(_("Move up"), actions.Reorder(who, up=True))
    yield offer(_("Move down"), actions.Reorder(who, up=False))
    prompt = _("Head start for {name}, in points", name=name)
    if fair is not None:
        prompt = _(
            "Head start for {name}. By playing strength, {points} is fair.", name=name, points=fair
        )
    points = person.head_start or fair or 0
    yield offer(_("Head start"), actions.SetHeadStart(who, points), prompt, "points")
    yield offer(_("Move to another device"), actions.OfferSeat(who))
    yield offer(_("Play this seat here"), actions.Claim(who))
    yield _leaving(viewpoint, person, offer(_("Sit out"), actions.SitOut(who)))
    label, question = _("Remove"), _("Remove {name} from the table?", name=name)
    if own and table.shared:
        label, question = _("Leave"), _("Does {name} leave this table?", name=name)
    elif table.seat_of(person) is None and (person.bot or not table.shared):
        question = ""
    yield _leaving(viewpoint, person, offer(label, actions.Remove(who), question))


def _leaving(viewpoint: Viewpoint, person: Person, button: Button | None) -> Button | None:
    """Who has turns left gives up the win. So it says that, and offers a stand-in first."""
    game, seat = viewpoint.table.game, viewpoint.table.seat_of(person)
    if not (button and game and seat is not None and game.seats[seat].has_turns):
        return button
    question = (button.question + " " + _("That card can then no longer win.")).lstrip()
    if sum(each.has_turns for each in game.seats) == 1:
        question += " " + _("That ends the game: the others have had all their turns.")
    stand_in = None if person.stand_in else _stand_in_button(viewpoint, person.id)
    choices = (stand_in, Button(button.label, button.action)) if stand_in else ()
    return Button(button.label, button.action, question, choices=choices)


def _stand_in_button(viewpoint: Viewpoint, who: str) -> Button | None:
    return viewpoint.offer(_("Let the computer play"), actions.StandIn(who, _USUAL_STAND_IN))


def _sit_button(viewpoint: Viewpoint, person: Person) -> Button | None:
    game, seat = viewpoint.table.game, viewpoint.table.seat_of(person)
    label = _("Play in the next game") if game else _("Sit down")
    if person.stand_in or (game and seat is not None and game.seats[seat].gone):
        label = _("Take the seat back")
    return viewpoint.offer(label, actions.Sit(person.id))


def _deal_in_buttons(
    viewpoint: Viewpoint, person: Person, names: Mapping[str, str]
) -> Iterator[Button | None]:
    game, name = viewpoint.table.game, names[person.id]
    yield viewpoint.offer(_("Deal {name} in", name=name), actions.DealIn(person.id))
    for number, seat in enumerate(game.seats if game else ()):
        if seat.dropped:
            label = _("Give {name} the card of {other}", name=name, other=names[seat.player.id])
            yield viewpoint.offer(label, actions.DealIn(person.id, number))


def _fair_head_starts(table: Table, strengths: Mapping[str, float]) -> dict[str, int]:
    known = {each.id: strengths[each.name] for each in table.seated if each.name in strengths}
    if len(known) < 2:
        return {}
    best = max(known.values())
    return {who: min(round(best - own), MAX_HEAD_START) for who, own in known.items()}


def _additions(viewpoint: Viewpoint) -> Iterator[Button | None]:
    table, device = viewpoint
    if table.people_of(device) or not table.shared:
        label = _("Add a player here") if table.shared else _("Add a person")
        yield viewpoint.offer(label, actions.AddPerson(), _("Name"), "name")
    else:
        yield viewpoint.offer(_("Join the table"), actions.AddPerson(), _("Your name"), "name")
    levels = (viewpoint.offer(level_name(each), actions.AddComputer(each)) for each in Level)
    yield menu(_("Add a computer"), levels)
    yield viewpoint.offer(_("Shuffle the order"), actions.Shuffle())


def _settings(viewpoint: Viewpoint) -> Iterator[SettingView]:
    table = viewpoint.table

    def setting(label: str, now: actions.Action, options: dict[actions.Action, str]) -> SettingView:
        choices = (Button(text, each, chosen=each == now) for each, text in options.items())
        return SettingView(label, options[now], tuple(choices) if viewpoint.may(now) else ())

    if not table.game:  # they are those of the next one
        lengths = (None, *SERIES_LENGTHS)
        yield setting(
            _("Series"),
            actions.SetSeries(table.best_of),
            {actions.SetSeries(length): series_length_text(length) for length in lengths},
        )
        yield setting(
            _("Dice"),
            actions.SetDice(table.real_dice),
            {actions.SetDice(False): _("On the screen"), actions.SetDice(True): _("Real dice")},
        )
    yield setting(
        _("Tips"),
        actions.SetTips(table.tips_on),
        {actions.SetTips(False): _("Not allowed"), actions.SetTips(True): _("Allowed")},
    )


def _endings(viewpoint: Viewpoint) -> Iterator[Button | None]:
    if game := viewpoint.table.game:
        question = _(
            "Make round {round} the last? Whoever then leads wins, but no score goes into the "
            "records.",
            round=game.furthest_round,
        )
        yield viewpoint.offer(_("Last round"), actions.CallLastRound(), question)
        question = _("End the game for everyone, with no winner?")
        yield viewpoint.offer(_("End the game"), actions.EndGame(), question)


def _access(viewpoint: Viewpoint) -> Iterator[Button | None]:
    table, offer = viewpoint.table, viewpoint.offer
    if not table.shared:
        yield offer(_("Invite other devices"), actions.NewLink())
        return
    prompt = _("The code that the other device shows")
    yield offer(_("I have a code"), actions.TakeSeat(""), prompt, "code")
    label = _("Let anyone in") if table.locked else _("Make newcomers ask")
    yield offer(label, actions.Lock(not table.locked))
    question = _("The old link will stop working. Those who are here stay. Change it?")
    yield offer(_("Change the link"), actions.NewLink(), question)
    question = _("Close the link, and go on with everyone at this keyboard?")
    yield offer(_("Close the link"), actions.CloseLink(), question)


def _status(viewpoint: Viewpoint) -> str:
    table, device = viewpoint
    if not table.admits(device):
        return _("The host lets newcomers in. Give your name to ask.")
    if table.game or not table.shared:
        return ""
    if table.is_run_by(device):
        return _("Start when everyone is here.")
    return _("Waiting for the host to start the game.")


def _ask_notice(viewpoint: Viewpoint, ask: Ask) -> Notice | None:
    yes = viewpoint.offer(_("Yes"), actions.Answer(ask.device, True))
    if ask.device == viewpoint.device:
        withdraw = Button(_("Cancel"), actions.Answer(ask.device, False))
        return Notice(
            _("Waiting for a yes to play as {name}.", name=ask.name), on_offer(yes, withdraw)
        )
    no = viewpoint.offer(_("No"), actions.Answer(ask.device, False))
    if ask.person:
        text = _("Another device asks to play for {name}. Is that right?", name=ask.name)
    else:
        text = _("{name} asks to join. Is that all right?", name=ask.name)
    return Notice(text, on_offer(yes, no), urgent=True) if no else None


def _waiting(viewpoint: Viewpoint, names: Mapping[str, str]) -> Iterator[Notice]:
    table, device = viewpoint
    if table.overdue and table.game and table.awaited != device:
        who = table.game.player.id
        text = ngettext(
            "{name} has not played for {count} minute.",
            "{name} has not played for {count} minutes.",
            table.waited,
            name=names[who],
        )
        if table.waited >= _HOUR_MINUTES:
            text = _("{name} has not played for over an hour.", name=names[who])
        yield Notice(text, on_offer(_stand_in_button(viewpoint, who)), urgent=True)


def _seat_notice(viewpoint: Viewpoint, person: Person, names: Mapping[str, str]) -> Notice | None:
    """For those who are at the table in mid-game, and do not play."""
    table, name, own = viewpoint.table, names[person.id], person.device == viewpoint.device
    if table.seat_of(person) is not None:
        if not (own and (back := _sit_button(viewpoint, person)) and absence_text(table, person)):
            return None
        if person.stand_in:
            return Notice(_("The computer plays for {name}.", name=name), (back,))
        return Notice(_("{name} has left, and can come back.", name=name), (back,))
    deal_in = on_offer(*_deal_in_buttons(viewpoint, person, names))
    if deal_in and not table.is_away(person):
        return Notice(_("{name} has come, and is watching.", name=name), deal_in)
    if not own:
        return None
    if person.seated:
        return Notice(_("{name} is watching, and plays in the next game.", name=name))
    if sit := _sit_button(viewpoint, person):
        return Notice(_("{name} is watching.", name=name), (sit,))
    return Notice(_("{name} is watching: all six seats are taken.", name=name))
