"""What is written down in a Legend fight: moves, stances and tactics."""

from typing import Annotated, Optional

from attrs import Factory, define, frozen

from rules.fights import encounter, moves
from rules.legend.play.sorcery import Manipulation
from rules.legend.terms import Modifier
from rules.values import Count, Flag, Line, OneOf, Ref, described

ManoeuvreName = Annotated[str, Ref("manoeuvre", ("manoeuvres",))]
HOLDS = ("stuck", "pinned", "gripped", "entangled", "grappled", "numb")


@define(kw_only=True)
class Imposed:
    """A condition that the GM sets. Its location may be a creature's own."""

    shorthand = "name"
    name: Annotated[str, Ref("condition", ("conditions",))]
    location: Line = ""
    rounds: Count = 0
    actions: Count = 0


@define(kw_only=True)
class Wound:
    shorthand = "damage"
    damage: Count
    location: Line = ""


@define(kw_only=True)
class Fiat(moves.Fiat):
    damage: dict[Line, Count] = Factory(dict)  # the Hit Points lost, whatever they were
    wound: Optional[Wound] = None  # past armour, with all that follows from it
    conditions: list[Imposed] = Factory(list)
    clear: list[Line] = Factory(list)  # conditions, effects or holds
    fatigue: Annotated[str, Ref("level of fatigue", ("fatigue_levels",))] = ""
    magic_points: Count | None = None
    hero_points: Count | None = None
    figures: dict[Line, Modifier] = Factory(dict)
    holding: Optional[list[Line]] = None
    cover: Optional[list[Line]] = None


@define(kw_only=True)
class Move(moves.Move):
    defend_with: Line = ""
    on_miss: Annotated[str, OneOf("answer", ("parry", "keep"))] = ""
    last_chance: Flag = False  # A Hero Point buys the defender an action.
    manoeuvres: list[ManoeuvreName] = Factory(list)
    no_more: Flag = False  # The winner leaves any other manoeuvres unused.
    location: Line = ""
    item: Line = ""  # the foe's weapon that a manoeuvre is aimed at
    ammunition: Line = ""
    situation: list[Annotated[str, Ref("situation", ("situations",))]] = Factory(list)
    defender_situation: list[
        Annotated[str, Ref("situation", ("situations",))]
    ] = Factory(list)
    pulled: Flag = False
    charge: Flag = False
    grapple: Flag = False
    obstacle: Flag = False  # There is something behind the foe to be driven into.
    invoke: Line = ""
    magnitude: Count = 0
    manipulation: Manipulation = Manipulation()
    targets: list[Line] = Factory(list)
    second_chance: dict[Line, list[Line]] = Factory(dict)  # fighter -> dice
    set: Optional[Fiat] = None


PLAIN = Move()


@frozen
class Hold:
    """Something that keeps a fighter, a limb or a weapon from moving freely."""

    kind: Annotated[str, OneOf("hold", HOLDS)]
    by: Line = ""  # who holds, or whose wound it is stuck in
    item: Line = ""  # the fighter's own weapon that cannot be used
    location: Line = ""
    # The blow that began it.
    chance: Modifier = 0
    roll: Count = 0


@frozen
class Casting:
    spell: Line
    left: Count  # actions
    magnitude: Count = 0
    manipulation: Manipulation = Manipulation()
    targets: tuple[Line, ...] = ()
    weapon: Line = ""
    location: Line = ""


@define(kw_only=True)
class Stance(encounter.Stance):
    fled: Flag = False
    missed: Count = 0  # this round's actions that being helpless has cost
    surprised: Flag = False
    delaying: Flag = False
    guarding: Flag = False  # A parry has been paid for.
    acted: Flag = False  # It has had a turn in this round.
    spent: Flag = False  # Its heroic last action is over.
    moved: Count = 0  # metres in this round
    off_balance: Count = 0  # turns on which it cannot attack
    forfeit: Count = 0  # actions that the next round owes
    floored: Count = 0  # actions before it can stand
    aim: Count = 0
    foe: Line = ""  # whom it last traded close blows with
    riposte: Line = ""
    mount: Line = ""
    casting: Optional[Casting] = None
    hands: dict[Line, Line] = Factory(dict)  # arm -> weapon
    # These are replaced and never changed, so that a stance is quick to make.
    dropped: tuple[Line, ...] = ()
    gone: tuple[Line, ...] = ()  # thrown, taken or left in a wound
    unloaded: tuple[Line, ...] = ()  # a weapon, once for each action that it needs
    resting: tuple[Line, ...] = ()  # an attack, once for each round that it needs
    holds: tuple[Hold, ...] = ()  # on this fighter
    grips: tuple[Line, ...] = ()  # whom this fighter has had a hold on
    blocked: tuple[Line, ...] = ()  # whom it cannot get at in this round
    inside: tuple[Line, ...] = ()  # whose reach it has closed past
    cover: tuple[Line, ...] = ()
    last_blow: tuple[Modifier, ...] = ()  # the chance and roll of the last grave one
    bare: tuple[Line, ...] = ()  # locations whose armour has fallen off


TARGETS = ("nearest", "weakest", "strongest")
DEFENCES = ("best", "parry", "evade", "none")
CHOICES = ("best", "simple", "none")
USES = ("sensibly", "always", "never")
FLIGHTS = ("never", "wounded", "outnumbered")


@frozen(kw_only=True)
class Tactics:
    target: Annotated[str, OneOf("target", TARGETS)] = described("nearest", "Target")
    defence: Annotated[str, OneOf("defence", DEFENCES)] = described("best", "Defence")
    manoeuvres: Annotated[str, OneOf("way to choose", CHOICES)] = described(
        "best", "Manoeuvres"
    )
    missiles: Annotated[str, OneOf("use", USES)] = described("sensibly", "Missiles")
    spells: Annotated[str, OneOf("use", USES)] = described("sensibly", "Spells")
    healing: Annotated[str, OneOf("use", USES)] = described("sensibly", "Healing")
    flees: Annotated[str, OneOf("time to flee", FLIGHTS)] = described("never", "Flees")
