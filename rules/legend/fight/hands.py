"""What a fighter holds, and so which weapons are ready."""

from contextlib import suppress
from typing import TYPE_CHECKING

from rules.errors import Refusal
from rules.legend.figures import Arms, worth
from rules.names import among, key

if TYPE_CHECKING:
    from rules.legend.fight.fighter import Fighter


def arms_named(who: "Fighter", text: str) -> Arms:
    attacks = {arms.name: arms for arms in who.figures.attacks}
    for arms in attacks.values():  # A lone “Shield” or “Heater” is clear enough.
        if key(text) == key(arms.name):
            return arms
    like = [arms for arms in attacks.values() if text and key(text) in key(arms.name)]
    if len(like) == 1:
        return like[0]
    return attacks[among(text, attacks, f"weapon of {who.name}")]


def known_among(who: "Fighter", names: list[str]) -> list[str]:
    """The move that names any other will say so."""
    found = []
    for name in names:
        with suppress(Refusal):
            found.append(arms_named(who, name).name)
    return found


def _fits(arms: Arms, held: list[Arms], hands: int) -> bool:
    return sum(each.hands or 1 for each in [*held, arms]) <= hands


def at_the_start(
    who: "Fighter", wanted: list[str], only: bool = False
) -> dict[str, str]:
    """What is asked for; then the best weapon, and a shield if a hand is left."""
    figures = who.figures
    weapons = [arms for arms in figures.attacks if not arms.natural]
    close = [arms for arms in weapons if not (arms.ranged or arms.shield)]
    missiles = [arms for arms in weapons if arms.ranged and has_shot(who, arms)]
    shields = [arms for arms in weapons if arms.shield]
    if shields:
        close = [arms for arms in close if arms.hands < 2] or close
    skills = [
        max([arms.skill for arms in some], default=0) for some in (missiles, close)
    ]
    far = 0 if skills[0] > skills[1] else 2 * figures.movement
    shoots = who.tactics.missiles == "always" or (
        who.tactics.missiles == "sensibly"
        and (who.fight.setting.range > far or not close)
    )
    first = missiles if shoots and missiles else close
    held: list[Arms] = []
    asked = [arms_named(who, name) for name in wanted]
    usual = [max(first, key=worth)] if first else []
    usual += [max(shields, key=lambda shield: shield.parry_size)] if shields else []
    for arms in asked + ([] if only else usual):
        is_spare = arms not in asked and any(a.shield == arms.shield for a in held)
        taken = [other.item for other in held].count(arms.item)
        if not (arms.natural or is_spare) and taken < in_reach(who, arms):
            if _fits(arms, held, min(2, len(figures.arms))):
                held.append(arms)
    held.sort(key=lambda arms: arms.shield)
    limbs = figures.arms[:2] if len(held) > 1 or not held else figures.arms[:1]
    if len(held) == 1 and held[0].shield:
        limbs = figures.arms[:2][-1:]
    return {limb: arms.item for limb, arms in zip(limbs, held)}


def in_reach(who: "Fighter", arms: Arms) -> int:
    """How many of a weapon the fighter has, in hand or about them."""
    owned = who.owns(arms.item)
    if arms.special.name or arms.special.weapon:
        owned = max(1, owned)
    stance = who.stance
    return owned - stance.dropped.count(arms.item) - stance.gone.count(arms.item)


def has_shot(who: "Fighter", arms: Arms) -> bool:
    return not arms.ammunition or any(who.owns(kind) > 0 for kind in arms.ammunition)


def is_broken(who: "Fighter", arms: Arms) -> bool:
    return 0 < arms.hp <= who.play.weapon_damage.get(arms.item, 0)


def sound_arms(who: "Fighter") -> list[str]:
    held = [h.location for h in who.stance.holds if h.kind in ("entangled", "grappled")]
    return [
        limb
        for limb in who.figures.arms
        if limb not in who.hindrance.disabled and limb not in held
    ]


def fault(who: "Fighter", arms: Arms) -> str:
    """Why a weapon cannot be used as things are, if it cannot."""
    stance, item = who.stance, arms.item
    for hold in stance.holds:
        if hold.item == item:
            return "is stuck in a wound" if hold.kind == "stuck" else f"is {hold.kind}"
    if arms.natural:
        is_useless = any(limb in arms.name.lower() for limb in who.hindrance.disabled)
        return "cannot be used" if is_useless else ""
    if is_broken(who, arms):
        return "is broken"
    if in_reach(who, arms) < 1:
        return "has been dropped" if item in stance.dropped else "is gone"
    sound = sound_arms(who)
    holders = [limb for limb, held in stance.hands.items() if held == item]
    if holders and not any(limb in sound for limb in holders):
        return "is on an arm that cannot be used"
    if not arms.hands:
        return "needs a sound arm" if who.figures.arms and not sound else ""
    if not holders:
        return "is not in hand, and readying it takes an action"
    if arms.hands == 2 and all(limb in stance.hands for limb in sound):
        return "needs both hands"
    return ""


def take_stock(who: "Fighter") -> None:
    stance, attacks = who.stance, who.figures.attacks
    for limb in who.hindrance.disabled:
        item = stance.hands.get(limb)
        if item and not any(arms.shield for arms in attacks if arms.item == item):
            let_fall(who, item)
    held = stance.hands.values()
    candidates = [arms for arms in attacks if not arms.hands or arms.item in held]
    ready = who.ready = [arms for arms in candidates if not fault(who, arms)]
    close = [arms for arms in ready if not arms.ranged]
    who.weapon = max(close, key=worth, default=None)
    who.missile = max((arms for arms in ready if arms.ranged), key=worth, default=None)
    guards = sorted(
        (arms for arms in close if arms.parries), key=_as_guard, reverse=True
    )
    who.guard = guards[0] if guards else None
    in_hand = [arms for arms in close if arms.item in stance.hands.values()]
    who.two_things = any(arms.shield for arms in in_hand) or (
        len(stance.hands) > 1
        and all(item in [a.item for a in in_hand] for item in stance.hands.values())
    )


def _as_guard(arms: Arms) -> int:
    return max(arms.parry, 5) * (3 + arms.parry_size)


def let_fall(who: "Fighter", item: str, words: str = "drops") -> None:
    """A weapon that is stuck in a wound stays there."""
    stance = who.stance
    holds = [hold for hold in stance.holds if hold.item == item]
    unhand(who, item)
    who.release(*(hold for hold in holds if hold.kind != "gripped"))
    if any(hold.kind == "stuck" for hold in holds):
        stance.gone += (item,)
        who.say(f"leaves the {item} in the wound")
    else:
        stance.dropped += (item,)
        who.say(f"{words} the {item}", "wound")


def unhand(who: "Fighter", item: str) -> None:
    for limb, held in who.stance.hands.items():
        if held == item:
            del who.stance.hands[limb]
            break
    who.rearm()


def limb_for(who: "Fighter", arms: Arms) -> str:
    """The arm that would take a weapon up: a free one, or else the weapon hand."""
    sound, hands = sound_arms(who), who.stance.hands
    if len(sound) < (arms.hands or 1):
        raise Refusal(f"{who.name} has too few sound arms for the {arms.item}.")
    if arms.shield:
        return sound[-1]
    in_hand = [a for a in who.ready if a.item in hands.values() and not a.shield]
    # A second weapon must be smaller than the first, unless both are small.
    pairs = not arms.ranged and all(
        a.hands == 1 and not a.ranged and (arms.size < a.size or not arms.size)
        for a in in_hand[:1]
    )
    free = [limb for limb in sound if limb not in hands]
    return free[0] if free and pairs and arms.hands < 2 else sound[0]


def take_up(who: "Fighter", arms: Arms) -> None:
    """Whatever is in the way is put away, or let go if it is held fast."""
    limb, stance = limb_for(who, arms), who.stance
    two_handed_only = {
        item
        for item in stance.hands.values()
        if all(a.hands == 2 for a in who.figures.attacks if a.item == item)
    }
    for other, item in list(stance.hands.items()):
        if other == limb or arms.hands == 2 or item in two_handed_only:
            if any(hold.item == item for hold in stance.holds):
                let_fall(who, item)
            else:
                del stance.hands[other]
    stance.hands[limb] = arms.item
    who.rearm()


def without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    """Less one of a name."""
    index = names.index(name)
    return names[:index] + names[index + 1 :]
