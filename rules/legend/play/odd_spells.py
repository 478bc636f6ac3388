"""The spells whose effect the fixtures' vocabulary cannot say. Each has a function."""

from collections.abc import Callable

from attrs import evolve

from rules.durations import HOUR, MINUTE
from rules.errors import Refusal
from rules.legend import magic
from rules.legend.character import Gain
from rules.legend.gains import SEVERED
from rules.legend.play import (
    afflictions,
    events,
    hazards,
    magic_points,
    states,
    treatment,
    wounds,
)
from rules.legend.play.actor import Who
from rules.legend.play.working import Working, aimed_at, linger, to_heal, worst_hurt
from rules.legend.state import Bonus, Condition, Effect
from rules.legend.terms import share
from rules.names import join, key

Odd = Callable[[Who, Working], None]

ODD: dict[str, Odd] = {}
FOR_THE_DEAD = ("Resurrect", "Reincarnation")
# Harmful to another, but with no target named they are meant for the caster.
ALSO_FOR_ONESELF = (
    *("Countermagic", "Dismiss Magic", "Neutralise Magic"),
    *("Berserk", "Fanaticism", "Shapechange", "Teleport"),
)
NEW_SHAPES = ("Beast Form", "Shapechange", "Reincarnation")
PHYSICAL = ("STR", "CON", "SIZ", "DEX")
WRACK = ("1D2", "1D4", "1D6", "1D8", "1D10", "2D6", "1D6+1D8", "2D8")
TAPPED = "Tapped"
DERANGEMENTS = ("mania", "hallucinating")


def odd(*names: str) -> Callable[[Odd], Odd]:
    def register(function: Odd) -> Odd:
        ODD.update(dict.fromkeys(names, function))
        return function

    return register


def damage_dice(working: Working) -> str:
    if working.power.name == "Wrack":
        return WRACK[min(share(working.strength, 2), len(WRACK)) - 1]
    return {"Frostbite": "1D3", "Lightning Strike": "3D6"}.get(working.power.name, "")


def when_resisted(who: Who, working: Working) -> None:
    if working.name == "Hand of Death":
        damage = who.roller.total("1D3", working.name)
        wounds.strike(who, aimed_at(who, working), damage, blow=working.blow)
    elif working.name == "Sever Spirit":
        for location in who.figures.body:
            wounds.strike(who, location, share(working.magnitude, 2), blow=working.blow)


def _too_much(who: Who, working: Working, figure: int, each: int = 3) -> bool:
    """Sorcery reaches only so many points of a figure for each 10% of skill."""
    if figure > each * working.strength:
        who.note(events.Foiled(working.name, "more than the caster's skill can reach"))
    return figure > each * working.strength


@odd("Frostbite")
def _frostbite(who: Who, working: Working) -> None:
    damage = hazards.chilled(who, who.roller.total(damage_dice(working), working.name))
    for location in who.figures.body:
        wounds.strike(who, location, damage, blow=working.blow)


@odd("Hand of Death")
def _hand_of_death(who: Who, working: Working) -> None:
    location = aimed_at(who, working)
    place = who.sheet.body[location]
    wounds.strike(
        who, location, max(1, place.now + place.hit_points.value), blow=working.blow
    )


@odd("Lightning Strike")
def _lightning(who: Who, working: Working) -> None:
    damage = who.roller.total(damage_dice(working), working.name)
    location = aimed_at(who, working)
    armour = who.figures.body[location].magical - working.magnitude
    wounds.strike(who, location, damage, armour, working.blow)


@odd("Sever Spirit")
def _sever_spirit(who: Who, working: Working) -> None:
    states.begin(who, Condition("dead"))


@odd("Wrack")
def _wrack(who: Who, working: Working) -> None:
    linger(who, working, [])
    damage = who.roller.total(damage_dice(working), working.name)
    wounds.strike(who, wounds.hit_location(who), damage, blow=working.blow)


@odd("Crash of Thunder")
def _thunder(who: Who, working: Working) -> None:
    states.begin(who, Condition("prone"))
    states.begin(who, Condition("stunned", actions=who.roller.total("1D2", "Floored")))
    states.begin(
        who, Condition("deaf", seconds=who.roller.total("1D6", "Deaf") * MINUTE)
    )


@odd("Palsy")
def _palsy(who: Who, working: Working) -> None:
    location, body = wounds.hit_location(who), who.sheet.body
    if _too_much(who, working, body[location].hit_points.value, 1) or not linger(
        who, working, []
    ):
        return
    legs = [name for name, place in body.items() if place.part == "leg"]
    for limb in legs if location in ("abdomen", "hindquarters") else [location]:
        name = "unconscious" if body[limb].vital else "paralysed"
        states.begin(who, Condition(name, limb, source=working.name))


@odd("Smother")
def _smother(who: Who, working: Working) -> None:
    if not _too_much(who, working, who.figures.size) and linger(who, working, []):
        states.begin(who, Condition("suffocating", source=working.name))


@odd("Haste", "Hinder")
def _haste_or_hinder(who: Who, working: Working) -> None:
    size = who.figures.size
    if not _too_much(who, working, size):
        spare = working.strength - share(size, 3)
        faster = working.power.name == "Haste"
        linger(
            who,
            working,
            [
                Bonus(
                    "movement", (), spare if faster else -spare, 100 if faster else -50
                )
            ],
        )


@odd("Fear", "Madness", "Breathe Water", "Channel Strength")
def _lasting_by_magnitude(who: Who, working: Working) -> None:
    unit = MINUTE if working.name in ("Fear", "Madness") else HOUR
    linger(who, evolve(working, seconds=working.magnitude * unit), [])


@odd("Fanaticism", "Demoralise", "Berserk")
def _passion(who: Who, working: Working) -> None:
    """The first two cancel each other, and Berserk overrides Fanaticism."""
    play = who.play
    rival = play.under("Demoralise" if working.name == "Fanaticism" else "Fanaticism")
    if working.name == "Fanaticism" and play.under("Berserk"):
        return who.note(events.Foiled(working.name, "Berserk"))
    if rival:
        states.end_effect(who, rival)
    if not rival or working.name == "Berserk":
        linger(who, working, working.bonuses())


@odd("Shield")
def _shield(who: Who, working: Working) -> None:
    wards = min(working.aim.wards, working.magnitude)
    if other := who.play.under("Shield"):
        return who.note(events.Foiled(working.name, other.label))
    linger(
        who, working, [Bonus("armour", (), working.magnitude - wards)], strength=wards
    )


@odd("Consecrate")
def _consecrate(who: Who, working: Working) -> None:
    lore = magic.theology(who.sheet, working.source)
    linger(who, working, [Bonus("skill", (lore,), 5 * working.magnitude)])


@odd("Heroic Aura")
def _heroic_aura(who: Who, working: Working) -> None:
    fighting = [Bonus(deed, (), working.strength) for deed in ("attack", "parry")]
    linger(who, working, fighting if working.aim.to_styles else working.bonuses())


@odd("Linguist")
def _linguist(who: Who, working: Working) -> None:
    skill = join("Language", working.aim.language)
    if key(skill) in map(key, who.sheet.skills):
        raise Refusal(f"You already have {skill}.")
    value = who.sheet.untrained(skill).value
    who.character.advancement.append(Gain(skill=skill, how=working.name))
    who.note(events.Learnt(skill, at=value))


@odd("Extension")
def _extension(who: Who, working: Working) -> None:
    divine = who.sheet.book.divine_spells
    timed = [e for e in who.play.effects if e.seconds and divine.base(e.name)]
    if not timed:
        return who.note(
            events.Foiled(working.name, "a lack of any Divine spell to extend")
        )
    timed[-1].seconds = 0
    who.note(events.EffectBegan(evolve(timed[-1])))


@odd("Beast Form", "Shapechange")
def _new_shape(who: Who, working: Working) -> None:
    scores, shape = who.sheet.scores, dict(zip(PHYSICAL, working.aim.scores))
    if working.name == "Beast Form":
        shape = {name: score + working.magnitude for name, score in shape.items()}
    elif _too_much(who, working, scores["SIZ"] + abs(shape["SIZ"] - scores["SIZ"])):
        return
    if earlier := who.play.under(working.power.name):
        states.end_effect(who, earlier)
    scores = who.sheet.scores
    linger(
        who,
        working,
        [Bonus("characteristic", (c,), shape[c] - scores[c]) for c in shape],
    )


def _spells_on(who: Who) -> list[Effect]:
    spells = [effect for effect in who.play.effects if effect.magnitude]
    return sorted(spells, key=lambda effect: -effect.magnitude)


@odd("Countermagic", "Dismiss Magic", "Neutralise Magic")
def _dispel(who: Who, working: Working) -> None:
    """Strongest first. Countermagic ends one. Dismiss Magic cannot skip any."""
    room = working.strength
    for spell in _spells_on(who):
        if spell.magnitude <= room:
            room -= spell.magnitude
            states.end_effect(who, spell)
            if working.name == "Countermagic":
                break
        elif working.name == "Dismiss Magic":
            break
    if room == working.strength:
        who.note(events.Foiled(working.name, "a lack of any spell weak enough"))


@odd("Heal Wound", "Heal Body")
def _heal_fully(who: Who, working: Working) -> None:
    whole_body = working.name == "Heal Body"
    for location in to_heal(who, working, working.magnitude if whole_body else 1):
        potent = whole_body or location not in who.play.maimed
        treatment.heal_by_magic(who, location, who.play.damage.get(location, 0), potent)


@odd("Regenerate Limb", "Regenerate")
def _regenerate(who: Who, working: Working) -> None:
    for location in to_heal(who, working):
        place = who.sheet.body[location]
        if working.name == "Regenerate Limb" or not _too_much(
            who, working, place.hit_points.value, 1
        ):
            treatment.heal_by_magic(who, location, max(0, 1 - place.now), potent=True)


@odd("Treat Wounds")
def _treat_wounds(who: Who, working: Working) -> None:
    """Kept up for its minutes, it has rounds enough to heal every Minor Wound."""
    minor = [
        name
        for name in worst_hurt(who.play, who.figures.body)
        if who.sheet.body[name].wound == "minor"
    ]
    for location in minor:
        treatment.heal_by_magic(
            who, location, who.play.damage.get(location, 0), potent=False
        )
    if not minor:
        who.note(events.Foiled(working.name, "a lack of any Minor Wound"))


@odd("Heal Mind")
def _heal_mind(who: Who, working: Working) -> None:
    madness = who.play.under("Madness")
    if madness and madness.magnitude <= working.magnitude:
        states.end_effect(who, madness)
    states.end(who, lambda condition: condition.name in DERANGEMENTS)


@odd("Cure Disease/Poison")
def _cure(who: Who, working: Working) -> None:
    for infection in list(who.play.infections):
        magical = who.sheet.book.afflictions[infection.name].magical
        if magical and infection.potency >= working.devotion:
            who.note(events.Foiled(working.name, infection.name))
        else:
            afflictions.cure(who, infection)


@odd("Resurrect", "Reincarnation")
def _return(who: Who, working: Working) -> None:
    play = who.play
    if not states.end(who, lambda condition: condition.name == "dead"):
        return who.note(events.Foiled(working.name, "someone who is alive"))
    play.stable, play.mending, play.maimed, play.overruled = [], [], [], []
    play.damage = {}
    wounds.note_ordeal(who, "Resurrection")
    if working.name == "Resurrect":
        play.damage = {
            name: place.hit_points.value for name, place in who.sheet.body.items()
        }
        who.note(events.Imperilled("back from the dead, at 0 Hit Points everywhere"))
    else:
        for name, score in zip(PHYSICAL, working.aim.scores):
            _alter(who, name, score - who.sheet.scores[name], working.name)


def _alter(who: Who, characteristic: str, points: int, how: str) -> None:
    now = who.sheet.scores[characteristic] + points
    who.character.advancement.append(
        Gain(characteristic=characteristic, points=points, how=how)
    )
    who.note(events.Raised(characteristic, points, now, how))


@odd("Tap")
def _tap(who: Who, working: Working) -> None:
    name = working.subject.upper()
    lasting = states.unenchanted(who).scores.get(name, 0)
    if (points := min(working.strength, lasting - 1)) > 0:
        _alter(who, name, -points, TAPPED)
        if who.id != working.caster:
            magic_points.regain(who.fellow(working.caster), points)


@odd("Restoration")
def _restore(who: Who, working: Working) -> None:
    for name, figure in who.sheet.characteristics.items():
        lost = -dict(figure.parts).get(TAPPED, 0)
        if lost and not _too_much(who, working, figure.value + lost):
            _alter(who, name, lost, TAPPED)


@odd("Excommunicate")
def _excommunicate(who: Who, working: Working) -> None:
    for pact in who.sheet.held("Pact"):
        if key(pact) == key(working.source):
            who.character.advancement.append(Gain(skill=pact, how=SEVERED))
            who.note(events.Forgotten(pact))
