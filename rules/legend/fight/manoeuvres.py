"""When each manoeuvre is legal, and what those do that are not part of the damage."""

from rules.dice import parse
from rules.legend.d100 import SUCCESS
from rules.legend.fight import damage, hands
from rules.legend.fight.blow import Blow
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Hold
from rules.legend.figures import Arms
from rules.legend.play import rolls, states
from rules.legend.play.combat import manoeuvre_fault
from rules.legend.state import Condition
from rules.names import among

AT_A_WEAPON = ("Damage Weapon", "Disarm Opponent", "Take Weapon", "Pin Weapon")
WITH_A_GUARD = (*AT_A_WEAPON, "Enhance Parry", "Riposte")
AGAINST_MISSILES = (
    *("Enhance Parry", "Redirect Blow", "Regain Footing", "Slip Free", "Stand Fast"),
)
ESCAPABLE = ("entangled", "gripped", "pinned", "grappled")
FIRM = 20  # for a weapon in two hands or one that entangles, and for four legs


def weapon_at_stake(blow: Blow, loser: Fighter) -> Arms | None:
    """The one that the move names, or that the loser used, or else holds."""
    held = [arms for arms in loser.ready if not arms.natural]
    if blow.move.item and held:
        items = {arms.item: arms for arms in reversed(held)}
        return items[among(blow.move.item, items, f"weapon in {loser.name}'s hands")]
    used = blow.arms_of(loser)
    if used and not used.natural:
        return used
    if loser is blow.who:
        return None
    in_hand = [arms for arms in held if arms.item in loser.stance.hands.values()]
    return next(iter(in_hand or held), None)


def fault(name: str, blow: Blow, winner: Fighter, earlier: tuple[str, ...]) -> str:
    """Why the winner cannot choose a manoeuvre after those, if they cannot."""
    entry, attacking = winner.figures.book.manoeuvres[name], winner is blow.who
    loser, arms = blow.other(winner), blow.arms_of(winner)
    level = blow.level if attacking else blow.their_level
    if found := manoeuvre_fault(entry, arms, attacking, level):
        return found
    if name in earlier and not entry.stackable:
        return "cannot be chosen twice"
    if blow.arms.ranged and not attacking and name not in AGAINST_MISSILES:
        return "cannot reach someone who is shooting"
    if name in WITH_A_GUARD and not arms:
        return "needs a parry"
    if name in AT_A_WEAPON and not weapon_at_stake(blow, loser):
        return f"needs a weapon in {loser.name}'s hands"
    return _own_fault(name, blow, winner, earlier)


def _own_fault(name: str, blow: Blow, winner: Fighter, earlier: tuple[str, ...]) -> str:
    loser = blow.other(winner)
    mine, theirs = winner.figures.scores, loser.figures.scores
    match name:
        case "Bash Opponent" if theirs["SIZ"] > 2 * mine["SIZ"]:
            return "cannot shift someone of more than twice one's SIZ"
        case "Disarm Opponent" | "Take Weapon" if theirs["STR"] > 2 * mine["STR"]:
            return "fails against more than twice one's STR"
        case "Change Range" if blow.arms.ranged:
            return "is for close combat"
        case "Pin Weapon" if winner is blow.who and not blow.guard:
            return "needs a parrying shield"
        case "Regain Footing" if not (winner.prone and states.may_stand(winner)):
            return "is for someone who is prone, and able to stand"
        case "Riposte" if not (winner.stance.actions and winner.may_attack):
            return "needs a Combat Action to attack with"
        case "Slip Free" if not any(h.kind in ESCAPABLE for h in winner.stance.holds):
            return "is for someone who is entangled, gripped or pinned"
        case "Trip Opponent" if loser.is_aloft():
            return "cannot trip what is flying"
    return ""


def is_idle(name: str, blow: Blow, winner: Fighter, earlier: tuple[str, ...]) -> bool:
    """Legal, but of no use here, and so not worth offering."""
    match name:
        case "Choose Location":
            return blow.foe.figures.pooled
        case "Maximise Damage":
            return earlier.count(name) >= len(parse(blow.arms.dice or "0").sides)
        case "Trip Opponent":
            loser = blow.other(winner)
            return loser.prone or bool(loser.hindrance.helpless)
        case "Bypass Parry":
            return blow.defence != "parry" or blow.their_level > SUCCESS
        case "Enhance Parry" | "Stand Fast":
            return not blow.hits
        case "Redirect Blow":
            return not blow.hits or blow.foe.figures.pooled
    return False


def apply(blow: Blow) -> None:
    winner = blow.who if blow.level < blow.their_level else blow.foe
    for name in blow.chosen:
        if winner.telling:
            winner.say(f"chooses {name}", "manoeuvre")
        if name in EFFECTS:
            EFFECTS[name](blow, winner, blow.other(winner))


def footing(who: Fighter) -> tuple[str, int]:
    """The skill that keeps someone from being thrown down."""
    evade = who.evasion()
    if who.figures.four_legged:
        athletics = who.chance("Athletics")
        best = ("Athletics", athletics) if athletics > evade else ("Evade", evade)
        return best[0], best[1] + FIRM
    return "Evade", evade


def trip(loser: Fighter, strike: rolls.Strike) -> None:
    if loser.prone:
        return
    if loser.hindrance.helpless or (
        rolls.oppose(loser, *footing(loser), strike, "Resist") == "lose"
    ):
        states.begin(loser, Condition("prone"))


def _trip(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    trip(loser, blow.strike_of(winner))


def _blind(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    skills = [("Evade", loser.evasion())]
    skills += [(a.name, loser.chance_with(a.parry)) for a in loser.ready if a.shield]
    if not damage.resists(blow, loser, *max(skills, key=lambda skill: skill[1])):
        actions = loser.roller.die(3, "Stun")
        states.begin(loser, Condition("stunned", actions=actions, source="Blinded"))


def _change_range(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    """Closes on a longer weapon; or else opens the distance, and breaks off."""
    arms = blow.arms_of(winner) or winner.weapon
    if winner.fight.reach and arms and loser.weapon:
        if arms.reach < loser.weapon.reach and loser.name not in winner.stance.inside:
            winner.stance.inside += (loser.name,)
            return winner.say(f"closes on {loser.name}")
    if winner.name in loser.stance.inside:
        loser.stance.inside = hands.without(loser.stance.inside, winner.name)
    else:
        winner.stance.foe = ""
    winner.say("opens the distance")


def _damage_weapon(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    mine, theirs = blow.arms_of(winner), weapon_at_stake(blow, loser)
    assert mine and theirs
    amount = damage.rolled(blow) if winner is blow.who else damage.plain(winner, mine)
    armour = 0 if "Sundering Strike" in mine.spells else theirs.ap
    damage.harm_weapon(loser, theirs, amount - armour)
    if hands.is_broken(loser, theirs):
        _unsnare(winner, loser)


def _unsnare(winner: Fighter, loser: Fighter) -> None:
    holds = winner.stance.holds
    winner.release(*(h for h in holds if (h.kind, h.by) == ("entangled", loser.name)))


def _wrested(blow: Blow, winner: Fighter, loser: Fighter) -> Arms | None:
    arms = weapon_at_stake(blow, loser)
    assert arms
    firm = FIRM if arms.hands == 2 or "Entangle" in arms.manoeuvres else 0
    if hands.in_reach(loser, arms) < 1 or hands.is_broken(loser, arms):
        return None
    if damage.resists(blow, loser, arms.name, loser.chance_with(arms.skill) + firm):
        return None
    _unsnare(winner, loser)
    return arms


def _disarm(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    if arms := _wrested(blow, winner, loser):
        hands.let_fall(loser, arms.item, "loses")


def _take_weapon(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    """A weapon from the shop changes sheets. A creature's own is only taken away."""
    arms = _wrested(blow, winner, loser)
    if arms is None:
        return
    hands.unhand(loser, arms.item)
    winner.say(f"takes the {arms.item}")
    in_the_shop = arms.item in winner.figures.book.weapons
    if in_the_shop and loser.owns(arms.item) > 0:
        loser.play.gear[arms.item] = loser.play.gear.get(arms.item, 0) - 1
        loser.changed()
    else:
        loser.stance.gone += (arms.item,)
    if in_the_shop:
        winner.play.gear[arms.item] = winner.play.gear.get(arms.item, 0) + 1
        winner.changed()
        for taken in winner.figures.attacks:
            if taken.item == arms.item and len(hands.sound_arms(winner)) >= taken.hands:
                return hands.take_up(winner, taken)


def _pin(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    arms = weapon_at_stake(blow, loser)
    assert arms
    by = "" if blow.arms.ranged else winner.name  # A javelin holds by itself.
    loser.hold(Hold("pinned", by, arms.item, "", *blow.strike_of(winner)[1:]))
    loser.say(f"has the {arms.item} pinned", "wound")


def _grip(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    if not any((h.kind, h.by) == ("gripped", winner.name) for h in loser.stance.holds):
        arms = weapon_at_stake(blow, loser)
        item = arms.item if arms else ""
        loser.hold(Hold("gripped", winner.name, item, "", blow.chance, blow.roll))
        loser.say("is gripped", "wound")


def _overextend(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    loser.stance.off_balance += 1


def _regain_footing(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    winner.stance.floored = 0
    states.end(winner, lambda condition: condition.name == "prone")


def _riposte(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    winner.stance.riposte, winner.fight.riposter = loser.name, winner


def _slip_free(blow: Blow, winner: Fighter, loser: Fighter) -> None:
    holds = [hold for hold in winner.stance.holds if hold.kind in ESCAPABLE]
    winner.release(*([hold for hold in holds if hold.by == loser.name] or holds[:1]))


EFFECTS = {
    "Blind Opponent": _blind,
    "Change Range": _change_range,
    "Damage Weapon": _damage_weapon,
    "Disarm Opponent": _disarm,
    "Grip": _grip,
    "Overextend Opponent": _overextend,
    "Pin Weapon": _pin,
    "Regain Footing": _regain_footing,
    "Riposte": _riposte,
    "Slip Free": _slip_free,
    "Take Weapon": _take_weapon,
    "Trip Opponent": _trip,
}
