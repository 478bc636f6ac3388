"""A blow lands: its damage, the parry, the location, armour, and the wound."""

from collections import Counter

from rules.dice import parse
from rules.legend.d100 import CRITICAL, SUCCESS
from rules.legend.fight import hands
from rules.legend.fight.blow import Blow
from rules.legend.fight.events import Landed
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Hold
from rules.legend.figures import Arms
from rules.legend.play import afflictions, rolls, states, wounds
from rules.legend.play.combat import let_through
from rules.legend.state import Condition
from rules.legend.terms import SIZES, share

MEDIUM = 1  # a place in SIZES
HARD_LANDING = -20
STUN = "Stun Location"
RIDING_HORSE = 31  # the SIZ of a mount that is not in the fight itself


def plain(who: Fighter, arms: Arms, dice_only: bool = False) -> int:
    """A weapon's damage, with no manoeuvre."""
    amount = who.roller.total(arms.dice, "Damage") if arms.dice else 0
    if arms.modifier and not dice_only:
        amount += who.roller.total(arms.modifier, "Modifier")
    return max(0, amount)


def _maximised(dice: str, count: int) -> str:
    """The dice that are left to roll, once the largest show their highest faces."""
    parsed = parse(dice)
    sides = sorted(parsed.sides, reverse=True)
    fixed = [side for side in sides[:count] if side > 0]
    rest = Counter(sides[len(fixed) :])
    terms = [f"{'+' if side > 0 else '-'}{n}D{abs(side)}" for side, n in rest.items()]
    return f"{''.join(terms)}{parsed.bonus + sum(fixed):+}".lstrip("+")


def rolled(blow: Blow) -> int:
    arms, roller, chosen = blow.arms, blow.who.roller, blow.chosen
    dice = arms.dice
    if not dice:
        return 0
    if "Maximise Damage" in chosen:
        dice = _maximised(dice, chosen.count("Maximise Damage"))
    amount = roller.total(dice, "Damage")
    if "Impale" in chosen:
        amount = max(amount, roller.total(dice, "Damage"))
    if blow.modifier:
        amount += roller.total(blow.modifier, "Modifier")
    if arms.added:
        amount += roller.total(arms.added, "Magic")
    if amount < 0:
        return 0
    return share(amount, 2) if blow.move.pulled else amount


def land(blow: Blow) -> None:
    who, foe, arms, chosen = blow.who, blow.foe, blow.arms, blow.chosen
    gap = 2  # Sizes by which the parry falls short. At 2 it stops nothing.
    if blow.their_level <= SUCCESS and blow.defence == "parry":
        assert blow.guard
        gap = arms.size - blow.guard.parry_size
        if chosen:
            gap += chosen.count("Bypass Parry") - chosen.count("Enhance Parry")
        elif gap <= 0 and arms.most <= foe.figures.size and not blow.move.charge:
            # No die could change that, so none is rolled.
            return foe.say("stops the blow") if foe.telling else None
    if "Damage Weapon" in chosen and blow.level < blow.their_level:
        return  # The blow was at the weapon.
    if blow.move.grapple:
        return _grapple(blow) if gap > 0 else None
    amount = rolled(blow)
    passed = amount if gap > 1 else let_through(amount, gap)
    if who.telling:
        who.note(Landed(amount, passed))
    if amount > foe.figures.size or "Bash Opponent" in chosen or arms.spells:
        _drive_back(blow, amount)
    if passed or "Entangle" in chosen or (gap > 0 and not arms.dice):
        _strike(blow, passed)


def _location(blow: Blow) -> str:
    who, foe, arms = blow.who, blow.foe, blow.arms
    if not foe.figures.pooled:
        if "Choose Location" in blow.chosen or "Dead Eye" in arms.spells:
            return who.fight.answers.location(blow, who)
        if "Redirect Blow" in blow.chosen:
            return who.fight.answers.location(blow, foe)
        for hold in foe.stance.holds:
            if (hold.kind, hold.by) == ("grappled", who.name) and arms.natural:
                return hold.location
        if who.stance.mount and not (arms.ranged or foe.stance.mount):
            if arms.size <= MEDIUM:
                return foe.figures.by_d20[10 + who.roller.die(10, "Location")]
    return wounds.hit_location(foe)


def armour_at(who: Fighter, location: str) -> int:
    if location in who.stance.bare:
        spot = who.figures.body[location]
        return min(who.armour(location), spot.natural + spot.magical)
    return who.armour(location)


def _strike(blow: Blow, amount: int) -> None:
    who, foe, arms, chosen = blow.who, blow.foe, blow.arms, blow.chosen
    location = _location(blow)
    if location in foe.stance.cover:
        return foe.say(f"has the {location.replace('_', ' ')} behind cover")
    armour = armour_at(foe, location)
    if "Bypass Armour" in chosen:  # whichever is more: the hide, or all that is on it
        natural = min(armour, foe.figures.body[location].natural)
        armour = min(natural, armour - natural)
    elif "Sunder" in chosen:
        armour += _sunder(foe, location, amount, armour)
    armour -= arms.pierces
    before = foe.play.damage.get(location, 0)
    if wounds.wound(foe, location, amount, armour, blow.level == CRITICAL):
        foe.stance.last_blow = (blow.chance, blow.roll)
        wounds.endure(foe, location, blow.strike_of(who))
    injury = foe.play.damage.get(location, 0) - before
    who.harm_done += injury
    if arms.special.venom and (injury or not arms.dice) and not foe.play.has("dead"):
        venom = afflictions.Afflict(arms.special.venom, location, arms.special.potency)
        venom.apply(foe)
    if chosen and chosen != ("Choose Location",):
        _after_the_wound(blow, location, injury)


def _sunder(foe: Fighter, location: str, amount: int, armour: int) -> int:
    """Gives the damage that went into the armour, beyond what it stops anyway."""
    mundane = max(0, armour - foe.figures.body[location].magical)
    lost = min(mundane, max(0, amount - armour))
    if lost:
        foe.play.sundered[location] = foe.play.sundered.get(location, 0) + lost
        foe.say(f"has the armour on the {location.replace('_', ' ')} sundered", "wound")
    return lost


def resists(blow: Blow, loser: Fighter, skill: str, chance: int) -> bool:
    """The test against a manoeuvre, which only the winner's roll can defeat."""
    strike = blow.strike_of(blow.other(loser))
    return rolls.oppose(loser, skill, chance, strike, "Resist") != "lose"


def _after_the_wound(blow: Blow, location: str, injury: int) -> None:
    who, foe, arms, chosen = blow.who, blow.foe, blow.arms, blow.chosen
    if "Impale" in chosen and injury:
        modifier = states.impaled_by(SIZES[0 if arms.ammunition else arms.size])
        if not arms.natural:
            states.begin(foe, Condition("impaled", location, modifier=modifier))
        if not (arms.natural or arms.ranged):
            who.hold(
                Hold("stuck", foe.name, arms.item, location, blow.chance, blow.roll)
            )
    if foe.play.has("dead"):
        return
    if "Entangle" in chosen:
        foe.hold(Hold("entangled", who.name, "", location, blow.chance, blow.roll))
        foe.say(f"is entangled by the {location.replace('_', ' ')}", "wound")
    for name in ("Bleed", STUN):
        if name not in chosen or not injury or foe.figures.traits.undead:
            continue
        if rolls.shrugs_off(foe, "Resilience", name):
            continue
        if not resists(blow, foe, "Resilience", foe.chance("Resilience")):
            stunned = _stunned(foe, location, injury)
            states.begin(foe, stunned if name == STUN else Condition("bleeding"))


def _stunned(foe: Fighter, location: str, actions: int) -> Condition:
    part = foe.figures.body[location].part
    if part == "body":
        return Condition("stunned", actions=actions)
    name = "unconscious" if part == "head" else "useless"
    return Condition(name, location, actions=actions, source=STUN)


def _grapple(blow: Blow) -> None:
    who, foe, location = blow.who, blow.foe, _location(blow)
    foe.hold(Hold("grappled", who.name, "", location, blow.chance, blow.roll))
    foe.say(f"is grappled by the {location.replace('_', ' ')}", "wound")


def _drive_back(blow: Blow, amount: int) -> None:
    """Knockback, and the manoeuvre and the ability that do the like on purpose."""
    foe, size, metres = blow.foe, blow.foe.figures.size, 0
    if "Stand Fast" in blow.chosen or foe.hindrance.helpless:
        return
    if "Awesome Smash" in blow.arms.spells:
        metres = share(amount, 2)
    elif "Bash Opponent" in blow.chosen:
        metres = share(amount, 5)
    if metres:
        foe.say(f"is driven back {metres} m")
        if blow.move.obstacle:
            _keep_footing(foe, "Resist", HARD_LANDING)
    if amount > size and foe.stance.mount and rolls.passes(foe, "Ride"):
        steed = foe.steed()
        size += steed.figures.size if steed else RIDING_HORSE
    if amount > size:
        foe.say(f"is knocked back {share(amount - size, 5)} m")
        _keep_footing(foe, "Knockback", 0)
    if metres or amount > size:
        blow.who.stance.inside = ()


def _keep_footing(who: Fighter, die: str, modifier: int) -> None:
    if not who.prone and not rolls.passes(who, "Athletics", die, modifier):
        states.begin(who, Condition("prone"))


def harm_weapon(who: Fighter, arms: Arms, amount: int) -> None:
    """`amount` is what gets past the weapon's own armour."""
    if amount <= 0:
        return who.say(f"keeps the {arms.item} whole")
    harm = who.play.weapon_damage
    harm[arms.item] = min(arms.hp, harm.get(arms.item, 0) + amount)
    who.scratched()
    if hands.is_broken(who, arms):
        hands.unhand(who, arms.item)
        who.release(*(hold for hold in who.stance.holds if hold.item == arms.item))
        who.say(f"has the {arms.item} broken", "grave")
    else:
        who.say(f"has the {arms.item} damaged", "wound")
