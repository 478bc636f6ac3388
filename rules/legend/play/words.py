"""Legend's events in words."""

from rules.durations import span
from rules.events import Event, Offered, TimePassed, Told
from rules.legend import d100
from rules.legend.money import coins
from rules.legend.play import events as e
from rules.legend.play.fumble_tables import EFFECTS
from rules.legend.terms import CHARACTERISTICS
from rules.names import counted, labelled

VERDICTS = {"win": "Won", "lose": "Lost", "stalemate": "Stalemate"}
TREATMENTS = {
    "stable": "is stable, and needs surgery",
    "mending": "will now heal",
    "maimed": "is maimed for good",
}
GRAVE = ("dead", "dying", "unconscious", "incapacitated")


def tell(event: Event) -> Told:
    told = _dice(event) or _body(event) or _magic(event) or _fortune(event)
    assert told, event
    return told


def _place(location: str) -> str:
    return labelled(location).lower()


def _face(attempt: e.Attempt) -> str:
    return f"{attempt.roll % 100:02}"


def _rolled(attempt: e.Attempt, purpose: str) -> Told:
    level = d100.LEVELS[attempt.level]
    text = f"{attempt.skill} {attempt.chance}%: rolled {attempt.roll:02}, {level}"
    return Told(f"{purpose} {text}".strip(), level, [_face(attempt)])


def _side(attempt: e.Attempt) -> str:
    return (
        f"{attempt.skill} {attempt.chance}% ({attempt.roll:02},"
        f" {d100.LEVELS[attempt.level]})"
    )


def _suffering(condition: str) -> str:
    """To follow “is”."""
    is_noun = condition in ("agony", "fever", "nausea", "mania")
    return f"suffering {condition}" if is_noun else condition


def _contest(event: e.Opposed) -> Told:
    mine, theirs = event.mine, event.theirs
    tone = d100.LEVELS[mine.level]
    if mine.level in (d100.SUCCESS, d100.FAILURE):
        tone = "success" if event.result == "win" else "failure"
    other = _side(theirs)
    if event.resisting:  # Their roll would put a floor under their skill.
        other = f"{theirs.skill} ({d100.LEVELS[theirs.level]})"
    text = f"{_side(mine)} against {other}. {VERDICTS[event.result]}"
    return Told(text, tone, [_face(mine)])


def _exchange(event: e.Exchanged) -> Told:
    text = "No manoeuvres"
    if event.won > 0:
        text = (
            f"You win {counted(event.won, 'manoeuvre')}, from:"
            f" {', '.join(event.options)}"
        )
    elif event.won:
        text = f"Your foe wins {counted(-event.won, 'manoeuvre')}"
    if event.parried_by:
        text += (
            f". A parry of Size {event.parried_by} lets {event.share} of the damage"
            " through"
        )
    return Told(text)


def _dice(event: Event) -> Told | None:
    match event:
        case e.Tested():
            return _rolled(event.attempt, event.purpose)
        case e.Opposed():
            return _contest(event)
        case e.FoeRolled():
            return Told(
                _rolled(event.attempt, "Against").text, "", [_face(event.attempt)]
            )
        case e.Fumbled():
            return Told(f"{event.name}: {EFFECTS[event.effect]}", "fumble")
        case e.RolledAgain():
            # The first face is not told, since it may have been a foe's.
            return Told(f"Has the {event.die} die rolled again")
        case e.Missile():
            return _rolled(event.attempt, "A magical missile, with")
        case e.Exchanged():
            return _exchange(event)
        case e.DamageRolled():
            text = f"{event.weapon}: {event.damage} damage"
            if event.location:
                text += f" to the {_place(event.location)}"
            if event.past_parry is not None:
                text += f", {event.past_parry} past the parry"
            if event.pierces:
                text += f", ignoring {event.pierces} AP"
            return Told(text, "", [str(event.damage)])
        case e.InitiativeRolled():
            total = event.roll + event.strike_rank
            text = (
                f"Initiative {total}: rolled {event.roll}, Strike Rank"
                f" {event.strike_rank}"
            )
            return Told(text, "", [str(event.roll)])
    return None


def _wound(event: e.Wounded) -> Told:
    text = f"Took {event.damage} damage to the {_place(event.location)}"
    if event.stopped:
        text += f", {event.stopped} stopped by armour"
    if not event.wound:
        return Told(text)
    text += f": {event.now} of {event.most} Hit Points, a {event.wound} wound"
    return Told(text, "wound" if event.wound == "minor" else "grave")


def _body(event: Event) -> Told | None:
    match event:
        case e.Wounded():
            return _wound(event)
        case e.CriticalWound():
            return Told(f"A Critical Wound ({event.roll}): {event.result}", "grave")
        case e.ResilienceAwaited():
            return Told("Test Resilience against the attack roll")
        case e.Healed():
            state = f"{event.now} of {event.most} Hit Points"
            return Told(
                f"Healed the {_place(event.location)} by {event.amount}, to {state}",
                "healing",
            )
        case e.Treated():
            tone = "grave" if event.result == "maimed" else "healing"
            return Told(
                f"The {_place(event.location)} {TREATMENTS[event.result]}", tone
            )
        case e.ConditionBegan():
            return Told(
                event.condition.described(),
                "grave" if event.condition.name in GRAVE else "wound",
            )
        case e.ConditionEnded():
            where = (
                f" ({_place(event.condition.location)})"
                if event.condition.location
                else ""
            )
            return Told(
                f"No longer {_suffering(event.condition.name)}{where}", "healing"
            )
        case e.FatigueChanged():
            return Told(f"{'Now' if event.steps else 'Still'} {event.level}")
        case e.Imperilled():
            return Told(
                f"Fell {event.size} m" if event.size else labelled(event.hazard)
            )
        case e.Infected(cured=True):
            return Told(f"Rid of {event.name}", "healing")
        case e.Infected():
            return Told(f"Exposed to {event.name}", "wound")
        case TimePassed():
            how = f"of {event.spent_in}" if event.spent_in else "passed"
            return Told(f"{span(event.seconds)} {how}")
    return None


def _casting(event: e.Cast, is_glimpse: bool = False) -> Told:
    name = f"{'Cast' if event.magnitude else 'Invoked'} {event.name}"
    if is_glimpse:
        name = f"{'casts' if event.magnitude else 'invokes'} {event.name}"
    elif event.magnitude:
        name += f" {event.magnitude}"
    return Told(name + (f" on {event.target}" if event.target else ""), "magic")


def _magic(event: Event) -> Told | None:
    match event:
        case e.Cast():
            return _casting(event)
        case e.SpellSpent():
            return Told(
                f"{event.name} is spent" if event.spent else f"{event.name} is ready"
            )
        case e.EffectBegan():
            return Told(f"Under {event.effect.described()}", "magic")
        case e.EffectEnded():
            return Told(f"{event.effect.tag} has ended")
        case e.Foiled():
            return Told(f"{event.name} comes to nothing, against {event.by}")
        case Offered():
            return Told(f"It waits for a GM, or for whoever plays {event.target}")
    return None


def _points(event: e.PointsChanged) -> Told:
    points = counted(abs(event.change), event.kind)
    if event.change < 0:
        return Told(f"Spent {points}, {event.left} left")
    if event.kind == "Magic Point":
        return Told(f"Regained {points}")
    if event.modifier:
        return Told(f"Gained {points}, with {event.modifier:+} for CHA", "gain")
    return Told(f"Gained {points}", "gain")


def _raise(event: e.Raised) -> Told:
    now = f"{event.now}" if event.name in CHARACTERISTICS else f"{event.now}%"
    if event.points < 0:
        return Told(
            f"{event.how}: {event.name} falls by {-event.points}, to {now}", "wound"
        )
    verb = "Trained" if event.how == "Training" else "Improved"
    return Told(f"{verb} {event.name} by {event.points}, to {now}", "gain")


def _fortune(event: Event) -> Told | None:
    match event:
        case e.PointsChanged():
            return _points(event)
        case e.MoneyChanged():
            verb = "Gained" if event.amount > 0 else "Spent"
            return Told(f"{verb} {coins(abs(event.amount))}")
        case e.GearChanged():
            what = (
                event.name
                if abs(event.change) == 1
                else f"{event.name} × {abs(event.change)}"
            )
            verb = "Gained" if event.change > 0 else "Used"
            return Told(f"{verb} {what}: {event.left or 'none'} in hand")
        case e.Acquired(price=int(price)):
            return Told(f"Bought {event.name} for {coins(price)}")
        case e.Acquired():
            return Told(f"Found {event.name}")
        case e.HandedOver():
            return Told(
                f"{'Received' if event.received else 'Handed over'} {event.what}"
            )
        case e.Lodged():
            short = f", and was {coins(event.short)} short" if event.short else ""
            return Told(f"Paid {coins(event.paid)} to live{short}")
        case e.Mended():
            return Told(f"Mended the {event.thing}")
        case e.ArmourGivenUp():
            return Told(f"Gave up {event.name}")
        case e.Raised():
            return _raise(event)
        case e.Learnt():
            text = f"Learnt {event.name}" + (
                "" if event.at is None else f" at {event.at}%"
            )
            return Told(
                f"{text}, in {counted(event.days, 'day')}" if event.days else text,
                "gain",
            )
        case e.Forgotten():
            return Told(f"Let go of {event.name}")
        case e.Dedicated():
            return Told(f"Dedicated {event.points} POW to {event.pact}")
        case e.RankChanged():
            return Told(
                f"Became {event.title}, {event.faction}"
                if event.title
                else f"Left {event.faction}"
            )
        case e.Aged():
            return Told(f"Turned {event.age}")
    return None


RULED = "GM's "  # starts the name of an effect that holds a figure the GM has set


def glimpse(event: Event) -> Told | None:
    """To follow the name of whoever it happened to."""
    match event:
        case e.Cast():
            return _casting(event, is_glimpse=True)
        case e.Opposed(resisting=True):
            verdict = "loses" if event.result == "lose" else "holds out in"
            return Told(f"{verdict} a contest of {event.mine.skill}")
        case e.Fumbled():
            return Told(f"fumbles: {EFFECTS[event.effect]}", "fumble")
        case e.Tested():
            level = d100.LEVELS[event.attempt.level]
            return Told(f"tests {event.attempt.skill}: {level}", level)
        case e.CriticalWound():
            return Told(f"takes a Critical Wound: {event.result}", "grave")
        case e.ConditionEnded():
            return Told(f"is no longer {_suffering(event.condition.name)}")
        case e.Foiled():
            return Told(f"is untouched by {event.name}")
        case e.Wounded(wound=""):
            return Told(f"is struck on the {_place(event.location)}, and unhurt")
        case e.Wounded():
            return Told(
                f"takes a {event.wound} wound to the {_place(event.location)}",
                tell(event).tone,
            )
        case e.Healed():
            return Told(f"is healed in the {_place(event.location)}", "healing")
        case e.ConditionBegan():
            name, location = _suffering(event.condition.name), event.condition.location
            where = f" ({_place(location)})" if location else ""
            return Told(f"is now {name}{where}", tell(event).tone)
        case e.EffectBegan() | e.EffectEnded() if event.effect.name.startswith(RULED):
            return None
        case e.EffectBegan():
            return Told(f"is under {event.effect.name}", "magic")
        case e.EffectEnded():
            return Told(f"is no longer under {event.effect.name}")
    return None
