"""The moves that are open to a fighter, for people to choose from."""

from collections.abc import Iterator
from typing import Any

from rules.fights.moves import Ask, Offer
from rules.legend import d100
from rules.legend.fight import chances, deeds, fiat
from rules.legend.fight.answers import likelihood
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.figures import Arms
from rules.legend.play import casting
from rules.legend.play.working import worst_hurt
from rules.names import labelled, listed
from rules.schema import build

# What is likely to be wanted at once, if it is legal at all.
PRESSING = {
    "stand": "Stand up",
    "pull out": "Pull the weapon out",
    "break free": "Break free",
    "load": "Load",
    "trip": "Haul them down",
    "glancing blow": "Hero Point: glancing blow",
}
ALONE = {
    "guard": ("Stand on guard", "Pays for a parry now"),
    "delay": ("Delay", "Act later in this lap"),
    "nothing": ("Do nothing", ""),
    "outmanoeuvre": ("Outmanoeuvre", "Evade, to face fewer foes"),
    "disengage": ("Disengage", ""),
    "drop prone": ("Drop prone", ""),
    "flee": ("Flee", ""),
    "let go": ("Let go", ""),
    "mount": ("Mount", ""),
    "dismount": ("Dismount", ""),
    "last chance": ("Hero Point: one more action", ""),
}
AT_THE_TARGET = {
    "close": "Close in",
    "move": "Move closer",
    "sprint": "Sprint closer",
    "withdraw": "Move away",
    "aim": "Aim",
    "leap": "Leap",
    "mount": "Mount the target",
    "last action": "Hero Point: last action",
}
WITH_A_WEAPON = ("ready", "pick up", "sheathe", "drop")


def legal(who: Fighter, target: Fighter | None) -> list[Offer]:
    found, acts = [], who.fight.may_act(who)
    for offer in _candidates(who, target):
        if not acts and offer.keys.get("do") in deeds.IN_TURN:
            continue
        offer.keys["by"] = who.name
        if who.fight.is_legal(who, build(offer.keys, Move)):
            found.append(offer)
    return found


def _attack(who: Fighter, foe: Fighter, arms: Arms, how: str = "") -> Offer:
    keys: dict[str, Any] = {"attack": foe.name, "with": arms.name}
    chance = chances.explained(who, foe, arms)
    odds = f"{likelihood(chance.value)} to hit, {d100.bands(chance.value)[0]}% critical"
    if foe.hindrance.helpless and not arms.ranged:
        odds = "A certain critical"
    damage = arms.dice + arms.modifier + arms.added if arms.dice else "no damage"
    changes = ", ".join(f"{label} {amount:+}" for label, amount in chance.parts[1:])
    why = f" ({changes})" if changes else ""
    if how:
        label = {
            "charge": "Charge with",
            "pulled": "Pull a blow with",
            "grapple": "Grapple:",
        }
        return Offer(
            f"{label[how]} {arms.name}", keys | {how: True}, odds, "Other attacks"
        )
    usual = who.stance.weapon
    if usual == "Unarmed" or all(each.name != usual for each in who.ready):
        usual = who.weapon.name if who.weapon else ""
    is_poor = arms.name != usual and arms is not who.weapon and not arms.ranged
    group = (
        "Other attacks" if is_poor and (arms.shield or arms.name == "Unarmed") else ""
    )
    return Offer(arms.name, keys, f"{odds} · {damage}{why}", group, arms.name == usual)


def _candidates(who: Fighter, foe: Fighter | None) -> Iterator[Offer]:
    acts = who.fight.may_act(who)
    if acts and who.stance.casting:
        plan = who.stance.casting
        note = f"On {listed(plan.targets)}" if plan.targets else ""
        yield Offer(f"Go on with {plan.spell}", {"do": "cast"}, note, best=True)
    for arms in who.ready if acts and foe else ():
        assert foe
        yield _attack(who, foe, arms)
        if arms is who.weapon:
            yield _attack(who, foe, arms, "charge")
            yield _attack(who, foe, arms, "pulled")
        if arms.name == "Unarmed" or "Grip" in arms.manoeuvres:
            yield _attack(who, foe, arms, "grapple")
    for deed, label in PRESSING.items():
        yield Offer(label, {"do": deed})
    for deed, label in AT_THE_TARGET.items() if foe else ():
        assert foe
        pressing = deed in ("close", "move", "last action")
        yield Offer(
            label, {"do": deed, "target": foe.name}, "", "" if pressing else "Moves"
        )
    cannot_attack = not who.may_attack or who.stance.off_balance
    for deed, (label, note) in ALONE.items():
        pressing = bool(cannot_attack) and deed in ("guard", "nothing")
        group = "" if pressing else "Moves"
        yield Offer(label, {"do": deed}, note, group, pressing and deed == "guard")
    for arms in {
        a.item: a for a in reversed(who.figures.attacks) if not a.natural
    }.values():
        for deed in WITH_A_WEAPON:
            keys = {"do": deed, "with": arms.name}
            group = "" if deed == "pick up" else "Hands"
            yield Offer(f"{labelled(deed)} {arms.item}", keys, group=group)
    for arms in who.figures.attacks:
        if arms.hands == 2 and arms.name != arms.item and not arms.ranged:
            yield Offer(
                f"Ready {arms.name}", {"do": "ready", "with": arms.name}, "", "Hands"
            )
    if acts:
        yield from _spells(who, foe)
        for patient in dict.fromkeys(filter(None, [foe, who])):
            if patient.side == who.side and patient.play.damage:
                keys = {"do": "first aid", "target": patient.name}
                label = "yourself" if patient is who else patient.name
                yield Offer(
                    f"First Aid for {label}", keys, "The rest of the round", "Moves"
                )
    for name in who.figures.sheet.abilities:
        yield Offer(name, {"invoke": name}, "1 Magic Point", "Spells")


def _spells(who: Fighter, target: Fighter | None) -> Iterator[Offer]:
    """A harmful spell goes at a chosen foe, and any other at a chosen friend."""
    for spell in {s.name: s for s in who.figures.sheet.spells if not s.spent}.values():
        if not spell.skill:
            continue
        keys: dict[str, Any] = {"cast": spell.name}
        bearer = who
        if target and (target.side != who.side) == spell.entry.harmful:
            bearer, keys["target"] = target, target.name
        asks: list[Ask] = []
        if spell.tradition == "common":
            sizes = [n for n in casting.magnitudes(spell) if n <= who.magic_points]
            keys["magnitude"] = max(sizes, default=spell.magnitude)
            if len(sizes) > 1:
                asks.append(
                    Ask("magnitude", "Magnitude, if less", tuple(map(str, sizes[::-1])))
                )
        elif spell.tradition == "sorcery":
            asks.append(Ask("manipulation.magnitude", "Into Magnitude", number=True))
            asks.append(Ask("manipulation.duration", "Into Duration", number=True))
        hurt = worst_hurt(bearer.play, bearer.figures.body)
        if len(hurt) > 1 and any(c.does == "heal" for c in spell.entry.effects):
            asks.append(Ask("location", "Location", tuple(map(labelled, hurt))))
        on = "" if bearer is who else f" on {bearer.name}"
        note = likelihood(who.chance(spell.skill))
        yield Offer(f"{spell}{on}", keys, note, "Spells", asks=tuple(asks))


def for_the_gm(who: Fighter) -> list[Offer]:
    by, book = {"by": who.name}, who.figures.book
    places = tuple(spot.name for spot in who.figures.body.values())
    weapons = tuple(dict.fromkeys(a.item for a in who.figures.attacks if not a.natural))
    forms = {
        "A blow from elsewhere": (
            Ask("set.wound.damage", "Damage, before armour", number=True),
            Ask("set.wound.location", "Location", places),
        ),
        "Hit Points lost": tuple(
            Ask(f"set.damage.{p}", p, number=True) for p in places
        ),
        "Add a condition": (
            Ask("set.conditions.name", "Condition", tuple(book.conditions)),
            Ask("set.conditions.location", "Location", places),
            Ask("set.conditions.rounds", "Rounds", number=True),
        ),
        "End a condition or effect": (
            Ask("set.clear", "Condition or effect", tuple(fiat.marks(who))),
        ),
        "Points and fatigue": (
            Ask("set.magic_points", "Magic Points", number=True),
            Ask("set.hero_points", "Hero Points", number=True),
            Ask("set.fatigue", "Fatigue", tuple(book.fatigue_levels)),
        ),
        "Figures": tuple(
            Ask(f"set.figures.{name}", name, number=True)
            for name in (
                *("Combat Actions", "Armour", "Evade", "Resilience"),
                *(arms.name for arms in who.figures.attacks),
            )
        ),
        "Hands and cover": (
            Ask("set.holding", "Holds", weapons),
            Ask("set.cover", "Cover for", places),
        ),
    }
    if not fiat.marks(who):
        del forms["End a condition or effect"]
    return [Offer("Set", by, group=title, asks=asks) for title, asks in forms.items()]
