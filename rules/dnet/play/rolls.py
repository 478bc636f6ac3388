"""Tasks, attacks, defences and spells."""

from attrs import frozen

from rules.actions import Action
from rules.dnet import tasks
from rules.dnet.character import Effect
from rules.dnet.derive import DEFENCES
from rules.dnet.play import events, states
from rules.dnet.play.states import Who
from rules.dnet.sheet import Attack, DragonSheet
from rules.dnet.tasks import Task
from rules.errors import Refusal
from rules.names import key
from rules.sheet import Figure
from rules.values import Count, Flag, Line, Signed

AT_RANGE = ("Thrown", "Archery", "Dodge", "Catch")


@frozen
class Situation:
    actions: Count = 2  # this round
    modifier: Signed = 0

    def bear_on(self, total: Figure) -> Figure:
        total = total.copy().add("Actions", tasks.action_modifier(self.actions))
        return total.add("Other modifiers", self.modifier)


@frozen(kw_only=True)
class RollTask(Action):
    skill: Line
    talent: Line = ""  # if not the skill's usual
    talent_alone: Flag = False
    situation: Situation = Situation()
    shape: tasks.Shape = tasks.Shape()

    def total(self, sheet: DragonSheet) -> Figure:
        total = sheet.total(self.skill, self.talent)
        if self.talent_alone:
            total = sheet.talent_alone(total.parts[0][0])
        return self.situation.bear_on(total)

    def apply(self, who: Who) -> None:
        states.need_awake(who)
        total = self.total(who.sheet)
        result = self.shape.task(total.value).attempt(who.roller)
        who.note(events.Attempted(total.name, result, self.shape.graded))


@frozen(kw_only=True)
class Fight(Action):
    """An attack against the foe's defence, or the foe's attack against a defence."""

    move: Line  # one of the six totals, or a weapon's tag
    foe: Signed = 0
    range: Line = ""
    size: Signed = 0
    add_margin: Flag = False
    situation: Situation = Situation()

    @property
    def defending(self) -> bool:
        return self.move in DEFENCES

    def weapon(self, sheet: DragonSheet) -> Attack | None:
        return next((a for a in sheet.attacks if a.weapon.tag == self.move), None)

    def at_range(self, sheet: DragonSheet) -> bool:
        weapon = self.weapon(sheet)
        return weapon.weapon.kind != "melee" if weapon else self.move in AT_RANGE

    def total(self, sheet: DragonSheet) -> Figure:
        weapon = self.weapon(sheet)
        if not weapon and self.move not in sheet.combat:
            raise Refusal("That weapon is broken or gone.")
        return self.situation.bear_on(
            weapon.total if weapon else sheet.combat[self.move]
        )

    def task(self, sheet: DragonSheet) -> Task:
        harder = (
            tasks.RANGES.get(self.range, 0) + self.size if self.at_range(sheet) else 0
        )
        own = self.total(sheet).value
        attack, defence = (self.foe, own) if self.defending else (own, self.foe)
        return Task(attack, defence + harder)

    def apply(self, who: Who) -> None:
        states.need_awake(who)
        sheet = who.sheet
        result, name = self.task(sheet).attempt(who.roller), self.total(sheet).name
        if self.defending:
            return who.note(events.Defended(name, result))
        who.note(events.Attempted(name, result))
        if result.success and (weapon := self.weapon(sheet)):
            margin = result.margin if self.add_margin else 0
            who.note(events.DamageDealt(tasks.damage(weapon.damage.value, margin)))


@frozen(kw_only=True)
class Cast(Action):
    source: Line = "Magical Source"
    conductor: Line = "Magical Conductor"
    potency: Line = "Minor"
    working: Line = "Sensing"
    external: Flag = False
    strength: Count = 0
    targets: Count = 1
    resistance: Signed = 0
    rounds: Count = 1
    situation: Situation = Situation()
    # The modifier that it leaves for those rounds, if any, and on whom.
    name: Line = ""
    modifier: Signed = 0
    to: Line = ""
    target: Line = ""

    def total(self, sheet: DragonSheet) -> Figure:
        totals = [sheet.total(name).value for name in (self.source, self.conductor)]
        part = ("Composite of Source and Conductor", tasks.composite(totals, 0).total)
        return self.situation.bear_on(Figure("Magic", part, form="{:+}"))

    def task(self, sheet: DragonSheet) -> Task:
        td = tasks.spell_td(
            self.potency,
            self.working,
            self.external or bool(self.target),
            self.strength,
            self.targets,
            self.resistance,
            self.rounds,
        )
        return Task(self.total(sheet).value, td)

    def apply(self, who: Who) -> None:
        states.need_awake(who)
        self.work(who)

    def work(self, who: Who) -> tasks.Result:
        result = self.task(who.figures).attempt(who.roller, "Cast")
        who.note(events.Attempted("Magic", result))
        if fatigue := tasks.spell_fatigue(result.margin):
            who.play.fatigue += fatigue
            who.note(events.Tired(fatigue))
        if result.success and (self.name or self.modifier):
            self._leave_effect(who, who.fellow(self.target))
        return result

    def _leave_effect(self, who: Who, target: Who) -> None:
        effect = Effect(self.name or "A spell", self.modifier, self.to, self.rounds)
        # Taking the place of an effect that is there could be as bad as a penalty.
        replaces = any(key(e.name) == key(effect.name) for e in target.play.effects)
        if effect.modifier < 0 or replaces:
            description = f"{who.name} casts {effect.described()} on {target.name}."
            who.harm(target, states.AddEffect(effect), description)
        else:
            states.AddEffect(effect).apply(target)
