"""Initiative, attacks and parries, manoeuvres, damage and where it lands."""

from attrs import frozen

from rules.actions import Action
from rules.dice import parse
from rules.errors import Refusal
from rules.legend import d100, weapons
from rules.legend.entries.equipment import Weapon
from rules.legend.entries.skills import Manoeuvre
from rules.legend.figures import Arms, arms_of
from rules.legend.holdings import Attack, Possession
from rules.legend.play import events, fumble_tables, purse, rolls, states, wounds
from rules.legend.play.actor import Who
from rules.legend.sheet import LegendSheet
from rules.legend.terms import REACHES, SIZES, Modifier, share
from rules.sheet import Figure
from rules.values import Count, Flag, Line


@frozen
class RollInitiative(Action):
    def apply(self, who: Who) -> None:
        states.need_able(who)
        rolled = who.roller.total("1D10", "Initiative")
        who.note(events.InitiativeRolled(rolled, who.sheet.now["strike_rank"].value))


def attack_named(sheet: LegendSheet, name: str) -> Attack:
    attack = next((attack for attack in sheet.attacks if attack.name == name), None)
    if attack is None:
        raise Refusal(f"You no longer have a {name}.")
    return attack


def ammunition(sheet: LegendSheet, attack: Attack) -> list[Possession]:
    return [
        sheet.possessions[name]
        for name in attack.ammunition
        if name in sheet.possessions
    ]


def aiming_bonus(skill: int, actions: int) -> int:
    return actions * d100.critical_range(skill)


def substitution_penalty(usual: Weapon, other: Weapon) -> int:
    """For fighting with a like weapon in place of the one trained with."""
    if usual is other:
        return 0
    old, new = usual.uses[0], other.uses[0]
    steps = sum(
        abs(scale.index(a) - scale.index(b))
        for scale, a, b in (
            (SIZES, old.size, new.size),
            (REACHES, old.reach, new.reach),
        )
        if a and b
    )
    return -10 - 10 * steps - 5 * abs(usual.enc - other.enc)


def manoeuvres_won(level: int, other_level: int) -> int:
    """Only a success earns manoeuvres: one for each level that it is better by."""
    return max(0, other_level - level) if level <= d100.SUCCESS else 0


def manoeuvre_fault(
    manoeuvre: Manoeuvre, arms: Arms | None, attacking: bool, level: int
) -> str:
    """What the winner's side, weapon or roll has against it. An evader has no
    `arms`."""
    listed = attacking and arms and manoeuvre.name in arms.manoeuvres
    if listed and not (manoeuvre.offensive and manoeuvre.critical):
        return ""
    if not (manoeuvre.offensive if attacking else manoeuvre.defensive):
        return f"is not for {'an attacker' if attacking else 'a defender'}"
    if manoeuvre.weapon:
        return "needs a weapon that lists it"
    if manoeuvre.unarmed and not (arms and arms.natural):
        return "needs an unarmed blow or parry"
    if manoeuvre.critical and level != d100.CRITICAL:
        return "needs a critical"
    if manoeuvre.only == "close" and arms and arms.ranged:
        return "is for close combat"
    return ""


def open_manoeuvres(
    sheet: LegendSheet, attack: Attack, attacking: bool, level: int
) -> list[Manoeuvre]:
    arms = arms_of(sheet, attack)
    return [
        manoeuvre
        for manoeuvre in sheet.book.manoeuvres.values()
        if not manoeuvre_fault(manoeuvre, arms, attacking, level)
    ]


def let_through(damage: int, smaller_by: int) -> int:
    """What a successful parry lets through, if its weapon is so many Sizes less."""
    if smaller_by == 1:
        return share(damage, 2)
    return damage if smaller_by > 0 else 0


def past_parry(damage: int, attack_size: str, parry_size: str) -> int:
    smaller_by = SIZES.index(attack_size or "S") - SIZES.index(parry_size)
    return let_through(damage, smaller_by)


def _stand_in(
    sheet: LegendSheet, attack: Attack, skill: Figure, usual: Weapon
) -> Figure:
    """The usual weapon's style less a penalty, but never below STR+DEX."""
    assert attack.weapon
    styles = [
        s
        for use in usual.uses
        if not use.ranged
        for s in weapons.styles_for(sheet, usual, use)
    ]
    if not styles:
        return skill
    style = max(styles, key=lambda style: style.value)
    trained = max(0, style.value - sheet.scores["STR"] - sheet.scores["DEX"])
    penalty = max(substitution_penalty(usual, attack.weapon), -trained)
    standing_in = Figure(
        skill.name, (style.name, style.value), *skill.parts[1:], form="{}%"
    )
    return max(
        skill,
        standing_in.add("Unfamiliar weapon", penalty),
        key=lambda figure: figure.value,
    )


def can_wield(sheet: LegendSheet, attack: Attack) -> bool:
    arms = [name for name, place in sheet.body.items() if place.part == "arm"]
    sound = len(set(arms) - sheet.disabled)
    needed = 2 if attack.use.grip in ("two-handed", "fired") else 1
    return not attack.weapon or sound >= needed


def best_answer(foe: LegendSheet, attack: Attack, parrying: bool) -> Attack | None:
    """What a foe would parry this attack with, or attack with if it is `parrying`."""
    if foe.helpless or foe.forbidden.get("attack" if parrying else "parry"):
        return None
    options = [a for a in foe.attacks if not a.use.ranged and can_wield(foe, a)]
    if parrying:
        options.sort(key=lambda a: (-a.skill.value, -parse(a.damage or "0").high))
        return options[0] if options else None
    if attack.use.ranged and not foe.character.play.under("Arrow Cutting"):
        options = [a for a in options if a.weapon and a.weapon.kind == "shield"]
    options.sort(key=lambda a: (-a.parry.value, -SIZES.index(a.size(True))))
    return options[0] if options else None


def use_up_spells(who: Who, item: str, deed: str) -> None:
    """Ends the spells on a weapon that were for one attack, or one parry."""
    for effect in who.play.effects:
        meant_for = "parry" if effect.name == "Deflecting Parry" else "attack"
        if effect.once and effect.weapon == item and meant_for == deed:
            states.end_effect(who, effect)


@frozen(kw_only=True)
class Exchange(Action):
    """One attack or parry, against a fellow, a percentage or a level of success."""

    weapon: Line
    parrying: Flag = False
    ammunition: Line = ""
    difficulty: Line = "Routine"
    modifier: Modifier = 0
    aiming: Count = 0  # actions
    usual: Line = ""  # the weapon that this one stands in for
    opponent: Line = ""
    against: Count | None = None
    their_level: Count | None = None

    def chance(self, sheet: LegendSheet) -> Figure:
        attack = attack_named(sheet, self.weapon)
        skill = attack.parry if self.parrying else attack.skill
        if self.usual and attack.weapon and not attack.use.ranged:
            skill = _stand_in(sheet, attack, skill, sheet.book.weapons[self.usual])
        total = rolls.harder(
            sheet,
            sheet.chance(skill, fighting=True).copy(),
            self.difficulty,
            self.modifier,
        )
        if attack.use.ranged and not self.parrying:
            total.add("Aiming", aiming_bonus(attack.skill.value, self.aiming))
        return total

    def _check(self, who: Who, attack: Attack) -> None:
        sheet = who.sheet
        states.need_able(who, "parry" if self.parrying else "attack")
        if attack.use.ranged and self.parrying:
            raise Refusal("Parry with a close combat weapon or a shield.")
        if not can_wield(sheet, attack):
            raise Refusal(f"{sheet.title} has too few sound arms for a {attack.name}.")
        if attack.use.ranged and sheet.character.play.has("blind"):
            raise Refusal(f"{sheet.title} is blind, and cannot aim.")

    def _shoot(self, who: Who, attack: Attack) -> None:
        kinds = [shot.name for shot in ammunition(who.sheet, attack)]
        if not kinds or (self.ammunition and self.ammunition not in kinds):
            raise Refusal(f"You have no {self.ammunition or 'ammunition'} to shoot.")
        purse.ChangeCount(self.ammunition or kinds[0], -1).apply(who)

    def _answer(self, who: Who, attack: Attack) -> tuple[int, Attack | None]:
        """The foe's level of success, and their weapon if it is known."""
        weapon, skill = None, None
        if self.opponent:
            foe = who.fellow(self.opponent).sheet
            if weapon := best_answer(foe, attack, self.parrying):
                chance = foe.chance(
                    weapon.skill if self.parrying else weapon.parry, True
                )
                skill = rolls.fixed(f"{foe.title}'s {weapon.name}", chance.value)
        elif self.against is not None:
            skill = rolls.fixed("Opponent", self.against)
        if self.their_level is not None:
            return self.their_level, weapon
        if skill is None:
            return d100.FAILURE, None
        for effect in () if self.parrying else attack.spells:
            for bonus in effect.bonuses:
                if bonus.does == "foe's defence":
                    skill.add(effect.label, bonus.amount)
        made = rolls.attempt(who, skill)
        who.note(events.FoeRolled(made))
        return made.level, weapon

    def apply(self, who: Who) -> None:
        attack = attack_named(who.sheet, self.weapon)
        self._check(who, attack)
        chance = self.chance(who.sheet)
        if attack.ammunition:
            self._shoot(who, attack)
        made = rolls.roll(who, chance, "Parry with" if self.parrying else "Attack with")
        level = made.level
        if level == d100.FAILURE and attack.use.ranged and attack.under("Sureshot"):
            level = d100.SUCCESS
            who.note(events.Foiled("The miss", "Sureshot"))
        if more := attack.under("Multimissile"):
            for _ in range(more.strength):
                who.note(events.Missile(rolls.attempt(who, chance)))
        their_level, theirs = self._answer(who, attack)
        won = manoeuvres_won(level, their_level) - manoeuvres_won(their_level, level)
        allowed = open_manoeuvres(who.sheet, attack, not self.parrying, level)
        size = passing = ""
        if theirs and max(level, their_level) <= d100.SUCCESS:
            blow, parry = (theirs, attack) if self.parrying else (attack, theirs)
            size = parry.size(parrying=True)
            passing = ("none", "half", "all")[past_parry(2, blow.size(), size)]
        who.note(events.Exchanged(won, tuple(m.name for m in allowed), size, passing))
        if level == d100.FUMBLE:
            for fumble in fumble_tables.roll(who, arms_of(who.sheet, attack)):
                who.note(events.Fumbled(fumble.name, fumble.effect))
        rolls.use_up(who, attack.style)
        if self.parrying:
            use_up_spells(who, attack.item, "parry")
            states.spend_stunned_actions(who, 1)
        elif level > d100.SUCCESS:
            use_up_spells(who, attack.item, "attack")


@frozen
class RollDamage(Action):
    weapon: Line
    parry_size: Line = ""

    def apply(self, who: Who) -> None:
        states.need_able(who)
        attack = attack_named(who.sheet, self.weapon)
        if not attack.damage:
            raise Refusal(f"{attack.name} does no damage of its own.")
        damage = max(0, who.roller.total(attack.damage, "Damage"))
        location = (
            ""
            if attack.under("Dead Eye")
            else wounds.hit_location(who, who.sheet.book.bodies["Humanoid"])
        )
        passed = (
            past_parry(damage, attack.size(), self.parry_size)
            if self.parry_size
            else None
        )
        who.note(
            events.DamageRolled(attack.name, damage, location, passed, attack.pierces)
        )
        use_up_spells(who, attack.item, "attack")
