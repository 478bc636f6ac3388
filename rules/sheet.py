"""What every game's sheet has: explained numbers, broken rules and open decisions."""

from typing import Any, NamedTuple

from attrs import Factory, define, frozen

Part = tuple[str, int]
Outline = list[tuple[str, list[str]]]


class Figure:
    """A number, and the parts that add up to it."""

    __slots__ = ("name", "parts", "value", "form")

    def __init__(self, name: str, *parts: Part, form: str = "{}") -> None:
        self.name = name
        self.parts = list(parts)
        self.value = sum([amount for _, amount in parts])
        self.form = form

    def add(self, label: str, amount: int) -> "Figure":
        if amount:
            self.parts.append((label, amount))
            self.value += amount
        return self

    def copy(self) -> "Figure":
        return Figure(self.name, *self.parts, form=self.form)

    def __str__(self) -> str:
        return self.form.format(self.value)

    def explained(self) -> str:
        return ", ".join(f"{label} {amount}" for label, amount in self.parts)


class Boxes(NamedTuple):
    """A row of boxes to tick for wounds."""

    label: str
    size: int
    ticked: int
    grave_from: int  # how many come before the shaded ones


@frozen
class Issue:
    where: str  # a path in the character file, such as `free_points.Stealth`
    message: str


@define(kw_only=True)
class Sheet:
    system: str
    name: str
    character: Any  # each game's sheet narrows this
    problems: list[Issue] = Factory(list)
    todo: list[Issue] = Factory(list)
    remarks: list[str] = Factory(list)  # no fault, but a GM would want to know

    def problem(self, where: str, message: str) -> None:
        self.problems.append(Issue(where, message))

    def decide(self, where: str, message: str) -> None:
        self.todo.append(Issue(where, message))

    def budget(self, where: str, left: int, points: str) -> None:
        """Overspending breaks a rule; underspending is only unfinished."""
        if left < 0:
            self.problem(where, f"You have overspent your {points} by {-left}.")
        elif left:
            self.decide(where, f"Spend the rest of your {points}: {left} left.")

    @property
    def title(self) -> str:
        return self.name or "Unnamed"

    def headline(self) -> str:
        """Who this is, in a few words."""
        raise NotImplementedError

    def key_figures(self) -> dict[str, str]:
        """The few numbers that a roster row shows."""
        raise NotImplementedError

    def skill_values(self) -> dict[str, int]:
        raise NotImplementedError

    def condition_text(self) -> str:
        """Empty for someone unhurt and fresh."""
        raise NotImplementedError

    def plight(self) -> str:
        """One word for someone who is out of action, such as Dying."""
        return ""

    def stat_block(self) -> Outline:
        """What a GM needs to run the character, most needed first."""
        raise NotImplementedError

    def story(self) -> Outline:
        """The rest of the sheet: belongings, background and notes."""
        raise NotImplementedError

    def wound_tracks(self) -> list[Boxes]:
        raise NotImplementedError

    def traits(self) -> dict[str, str]:
        """A creature's, each with a line on what it does."""
        return {}

    def powers(self) -> dict[str, str]:
        """Spells and abilities, each with a line on what it does."""
        return {}

    def every_figure(self) -> dict[str, str]:
        """Each number and list item by its name, to compare two sheets."""
        raise NotImplementedError

    def figures_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def as_json(self) -> dict[str, Any]:
        def issues(found: list[Issue]) -> list[dict[str, str]]:
            return [{"where": i.where, "message": i.message} for i in found]

        return {
            "name": self.name,
            "system": self.system,
            **self.figures_json(),
            "skills": self.skill_values(),
            "problems": issues(self.problems),
            "todo": issues(self.todo),
        }


def differences(before: Sheet, after: Sheet) -> list[str]:
    """What a player would notice, with anything new to put right first."""
    known = {*before.problems, *before.todo}
    news = [i.message for i in (*after.problems, *after.todo) if i not in known]
    news += [remark for remark in after.remarks if remark not in before.remarks]
    old, new = before.every_figure(), after.every_figure()
    return news + [
        f"{name}: {old.get(name, 'none')} → {new.get(name, 'none')}."
        for name in old | new
        if old.get(name) != new.get(name)
    ]
