"""The GM sets a Legend fighter's figures, whatever the rules say."""

from rules.durations import ROUND
from rules.errors import Refusal
from rules.fights.events import Ruled, ruled_state
from rules.legend.fight import hands
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Fiat, Imposed
from rules.legend.play import states, wounds
from rules.legend.play.words import RULED
from rules.legend.state import Bonus, Condition, Effect
from rules.names import among, key, labelled, listed

HELPLESS = ("incapacitated", "unconscious", "dead")


def apply(who: Fighter, fiat: Fiat) -> None:
    for name, damage in fiat.damage.items():
        _set_damage(who, who.location_named(name), damage)
    if fiat.wound:
        who.note(Ruled(f"a blow of {fiat.wound.damage}"))
        named = fiat.wound.location
        location = who.location_named(named) if named else wounds.hit_location(who)
        wounds.strike(who, location, fiat.wound.damage, who.armour(location))
    for name in fiat.clear:
        _clear(who, name)
    for imposed in fiat.conditions:
        _impose(who, imposed)
    if fiat.state:
        _set_state(who, fiat.state)
    for name, value in fiat.figures.items():
        _set_figure(who, name, value)
    _set_points(who, fiat)
    if fiat.holding is not None:
        who.stance.dropped = who.stance.gone = ()
        who.stance.hands = hands.at_the_start(who, fiat.holding, only=True)
        who.note(Ruled(f"holds {listed(who.stance.hands.values()) or 'nothing'}", True))
        who.rearm()
    if fiat.cover is not None:
        who.stance.cover = tuple(map(who.location_named, fiat.cover))
        covered = listed(labelled(name).lower() for name in who.stance.cover)
        who.note(Ruled(f"has cover for {covered or 'nothing'}", True))


def _set_damage(who: Fighter, location: str, damage: int) -> None:
    """With no test and no stun. Healing ends what the wound had brought."""
    before = who.play.damage.get(location, 0)
    who.note(Ruled(f"{damage} damage on the {labelled(location).lower()}"))
    if damage < before:
        wounds.heal(who, location, before - damage)
    elif damage:
        who.play.damage[location] = damage


def _impose(who: Fighter, imposed: Imposed) -> None:
    kind = who.figures.book.conditions[imposed.name]
    if kind.located and not imposed.location:
        raise Refusal(f"Choose the location that is {kind.name}.")
    location = who.location_named(imposed.location) if imposed.location else ""
    actions = imposed.actions or (
        1 if kind.name == "stunned" and not imposed.rounds else 0
    )
    who.note(Ruled(kind.name))
    action = states.SetCondition(kind.name, location, imposed.rounds * ROUND, actions)
    action.apply(who)


def marks(who: Fighter) -> list[str]:
    """All that can be cleared."""
    found = [c.name for c in who.hindrance.conditions]
    found += [effect.tag for effect in who.play.effects]
    found += [hold.kind for hold in who.stance.holds]
    found += ["off balance"] if who.stance.off_balance else []
    found += ["surprised"] if who.stance.surprised else []
    return list(dict.fromkeys(found))


def _clear(who: Fighter, text: str) -> None:
    effects = {effect.name: effect.tag for effect in who.play.effects}
    name = among(text, [*marks(who), *effects], f"condition or effect of {who.name}")
    who.note(Ruled(f"no longer {name}"))
    for condition in who.hindrance.conditions:
        if condition.name == name and condition in who.sheet.conditions:
            states.ClearCondition(name, condition.location).apply(who)
    for effect in who.play.effects:
        if name in (effect.name, effect.tag):
            states.end_effect(who, effect)
    who.release(*(hold for hold in who.stance.holds if hold.kind == name))
    if name == "off balance":
        who.stance.off_balance = 0
    elif name == "surprised":
        who.stance.surprised = False


def _set_state(who: Fighter, state: str) -> None:
    who.note(ruled_state(state))
    who.stance.fled = state == "fled"
    kinds, spots = who.figures.book.conditions, who.figures.spots
    states.end(
        who,
        lambda c: kinds[c.name].helpless
        or (
            kinds[c.name].disables
            and (c.location not in spots or spots[c.location].vital)
        ),
    )
    if state in HELPLESS:
        states.begin(who, Condition(state))
    else:
        for name, spot in who.figures.body.items():
            if who.play.damage.get(name, 0) >= spot.major_at:
                who.play.overruled[:] = dict.fromkeys([*who.play.overruled, name])


def _set_points(who: Fighter, fiat: Fiat) -> None:
    play = who.play
    if fiat.fatigue:
        play.fatigue = fiat.fatigue
        who.note(Ruled(fiat.fatigue))
        who.changed()
    if fiat.magic_points is not None:
        play.magic_points_spent = max(0, who.figures.magic_points - fiat.magic_points)
        who.note(Ruled(f"{who.magic_points} Magic Points"))
    if fiat.hero_points is not None:
        play.hero_points += fiat.hero_points - who.hero_points
        who.note(Ruled(f"{who.hero_points} Hero Points"))


def figures_of(who: Fighter) -> dict[str, tuple[int, Bonus, str]]:
    """Each figure that can be set: its value, what changes it, and its weapon."""
    figures = who.figures
    found = {
        "Combat Actions": (figures.actions, Bonus("combat actions"), ""),
        "Strike Rank": (figures.strike_rank, Bonus("strike rank"), ""),
        "Movement": (figures.movement, Bonus("movement"), ""),
        "Armour": (max(s.armour for s in figures.body.values()), Bonus("armour"), ""),
    }
    for arms in figures.attacks:
        found[arms.name] = (arms.skill, Bonus("attack"), arms.item)
    for name, score in figures.scores.items():
        found[name] = (score, Bonus("characteristic", (name,)), "")
    for name, value in figures.skills.items():
        found.setdefault(name, (value, Bonus("skill", (name,)), ""))
    return found


def _set_figure(who: Fighter, text: str, value: int) -> None:
    """As an effect, so that it shows on the sheet and can be ended."""
    name = among(text, figures_of(who), f"figure of {who.name}")
    label = f"{RULED}{name[:150]}"
    for effect in who.play.effects:
        if key(effect.name) == key(label):
            states.end_effect(who, effect)
    now, bonus, weapon = figures_of(who)[name]
    kinds = ("attack", "parry") if weapon else (bonus.does,)
    bonuses = [Bonus(kind, bonus.of, value - now) for kind in kinds]
    who.note(Ruled(f"{name} {value}"))
    if value != now:
        states.begin_effect(
            who, Effect(label, weapon=weapon, bonuses=bonuses, hostile=True)
        )
