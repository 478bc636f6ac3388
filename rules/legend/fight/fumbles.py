"""What each result of the fumble tables does."""

from rules.legend.anatomy import POOL
from rules.legend.fight import damage, hands
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Hold
from rules.legend.figures import Arms
from rules.legend.play import events, fumble_tables, states, wounds
from rules.legend.state import Condition


def suffer(who: Fighter, arms: Arms | None, foe: Fighter, theirs: Arms | None) -> None:
    """`arms` is None for an Evade. `theirs` is the weapon that it met, if any."""
    if who.play.has("dead"):
        return
    for fumble in fumble_tables.roll(who, arms):
        who.note(events.Fumbled(fumble.name, fumble.effect))
        if not _on_the_fighter(who, fumble.effect):
            in_hand = arms or who.weapon
            if in_hand:
                _with_the_weapon(who, in_hand, fumble.effect, theirs)


def _on_the_fighter(who: Fighter, effect: str) -> bool:
    if effect == "falter":
        who.stance.off_balance = max(1, who.stance.off_balance)
    elif effect == "lose target":
        who.stance.target = ""
        who.forfeit(1)
    elif effect in ("lose actions", "fall"):
        if effect == "fall":
            states.begin(who, Condition("prone"))
        who.forfeit(who.roller.die(3, "Lost"))
    elif effect == "lose armour":
        _lose_armour(who)
    else:
        return False
    return True


def _lose_armour(who: Fighter) -> None:
    """The location is rolled until it is one that has any."""
    worn = [
        name
        for name, spot in who.figures.body.items()
        if spot.armour > spot.natural + spot.magical and name not in who.stance.bare
    ]
    while worn:
        location = wounds.hit_location(who)
        if location in worn:
            who.stance.bare += (location,)
            return who.say(f"loses the armour on the {location.replace('_', ' ')}")


def _with_the_weapon(
    who: Fighter, arms: Arms, effect: str, theirs: Arms | None
) -> None:
    in_hand = not arms.natural and hands.in_reach(who, arms) > 0
    if effect == "drop" and in_hand:
        hands.let_fall(who, arms.item)
    elif effect == "damage weapon" and in_hand:
        damage.harm_weapon(who, arms, damage.plain(who, theirs or arms))
    elif effect == "lose weapon" and in_hand:
        hands.unhand(who, arms.item)
        who.stance.gone += (arms.item,)
    elif effect == "numb":
        who.hold(Hold("numb", item=arms.item))
    elif effect == "damage limb":
        wounds.strike(who, limb_of(who, arms), damage.plain(who, arms, dice_only=True))
    elif effect == "injure limb":
        _injure(who, limb_of(who, arms))
    elif effect in ("hit ally", "hit self"):
        _stray(who, arms, effect == "hit ally")


def limb_of(who: Fighter, arms: Arms) -> str:
    """Where a natural attack comes from, as far as its name tells."""
    body, name = who.figures.body, arms.name.lower()
    for location in body:
        if location in name:
            return location
    parts = ["arm", "leg", "limb", "head", "body"]
    if any(word in name for word in ("bite", "horn", "tusk", "beak", "gore", "butt")):
        parts.insert(0, "head")
    return min(body, key=lambda location: parts.index(body[location].part))


def _injure(who: Fighter, location: str) -> None:
    left = who.figures.body[location].hit_points - who.play.damage.get(location, 0)
    if location == POOL and who.figures.pooled:
        states.begin(who, Condition("stunned", actions=who.roller.die(3, "Stun")))
    elif left > 0:
        wounds.weaken(who, location, left)


def _stray(who: Fighter, arms: Arms, at_a_friend: bool) -> None:
    """With no friend near, a blow strikes whoever made it, and a shot strikes
    nobody."""
    friends = [
        other
        for other in who.fight.standing[who.side]
        if other is not who
        and not other.stance.hidden
        and (arms.ranged or not who.distance_to(other))
    ]
    victim = who
    if at_a_friend and friends:
        pick = who.roller.die(len(friends), "Target") if len(friends) > 1 else 1
        victim = friends[pick - 1]
    elif at_a_friend and arms.ranged:
        return
    amount, location = damage.plain(who, arms), wounds.hit_location(victim)
    wounds.strike(victim, location, amount, damage.armour_at(victim, location))
