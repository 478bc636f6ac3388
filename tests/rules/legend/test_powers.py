"""Every spell and Heroic Ability either changes a figure or is a named timer."""
import pytest
import yaml

from rules.legend.play.spellwork import take_effect
from rules.legend.play.working import Aim, Working
from tests.helpers import LEGEND, ROOT, again, alaric, scene_of

BOOK = LEGEND.base_book
CLASSES = yaml.safe_load((ROOT / "tests/rules/legend/powers.yaml").read_text())
PACT = "Pact (The Thunderer)"
SUBJECTS = {"Blessing": "Evade", "True": "Dagger", "Shapechange": "Wolf"}
SUBJECTS |= dict.fromkeys(("Enhance", "Diminish", "Tap"), "STR")
# These change a figure only when a later blow, spell or hazard meets them.
LATER = {
    *("Countermagic Shield", "Multimissile", "Warmth", "Water Breath", "Absorption"),
    *("Amplify", "Breathe Water", "Channel Strength", "Gleam", "Meditate"),
    *("Reflection", "Abjure", "Castback", "Damage Resistance", "Spell Resistance"),
    *("Battle Fury", "Disease Immunity", "Poison Immunity"),
}
# These change figures of others, or in ways that the table must judge.
FOR_THE_TABLE = {
    *("Alter Target", "Spirit Block", "Attract", "Protective Ward"),
    *("Spirit Resistance", "Empathic Wound"),
}


def powers(kind):
    return [(shelf, name) for shelf in CLASSES for name in CLASSES[shelf][kind]]


def subject(name):
    """Someone with all that a power might need to work on."""
    dead = name in ("Resurrect", "Reincarnation")
    gear = ("Dagger", "Club", "Sling", "Longsword", "Kite Shield")
    curse = {"does": "skill", "of": ["Swim"], "amount": -5}
    return alaric(
        advancement=[
            {"skill": PACT, "dedicated": 2},
            {"skill": "Craft (Smith)"},
            {"characteristic": "CHA", "points": -1, "how": "Tapped"},
        ],
        play={
            "gear": dict.fromkeys(gear, 1),
            "damage": {"chest": 2, "left_arm": 5},
            "fatigue": "Tired",
            "effects": [{"name": "Curse", "magnitude": 1, "bonuses": [curse]}],
            "conditions": ["dead"] if dead else [{"name": "mania", "source": "Rabies"}],
            "infections": [{"name": "Rabies", "potency": 80, "seconds": 999}],
        },
    )


def figures(sheet):
    return (
        {name: skill.value for name, skill in sheet.skills.items()},
        {name: figure.value for name, figure in sheet.now.items()},
        [(place.now, place.armour.value) for place in sheet.body.values()],
        [
            (a.skill.value, a.parry.value, a.damage, a.pierces, a.use.range)
            + (a.size(), a.size(parrying=True))
            for a in sheet.attacks
        ],
        (sheet.scores, sheet.conditions, sheet.forbidden),
    )


def worked(shelf, name):
    """The figures before and after, and the effects that are then at work."""
    sheet, power = subject(name), BOOK.shelves[shelf][name]
    before, (_, who) = figures(subject(name)), scene_of(sheet)
    working = Working(
        name=f"{name} ({SUBJECTS[name]})" if name in SUBJECTS else name,
        power=power,
        aim=Aim(scores=(15, 15, 12, 15), language="Elvish"),
        magnitude=8,
        strength=8,
        lasts=True,
        seconds=60,
        source=PACT,
    )
    take_effect(who, working)
    names = [effect.name for effect in sheet.character.play.effects]
    return before, figures(again(sheet)), names


def test_each_is_in_one_class():
    listed = powers("figures") + powers("timers")
    everything = [(shelf, name) for shelf in CLASSES for name in BOOK.shelves[shelf]]
    assert sorted(listed) == sorted(everything) and len(listed) == 144 + 20


@pytest.mark.parametrize("shelf, name", powers("figures"))
def test_it_changes_a_figure(shelf, name):
    before, after, at_work = worked(shelf, name)
    if name in LATER | FOR_THE_TABLE:
        assert before == after and name in at_work
    else:
        assert before != after


@pytest.mark.parametrize("shelf, name", powers("timers"))
def test_it_is_only_a_named_timer(shelf, name):
    before, after, at_work = worked(shelf, name)
    assert before == after
    assert name in at_work or name == "Extension"
