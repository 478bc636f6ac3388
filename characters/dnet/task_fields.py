"""The fields that describe a task, for the odds page and for play alike."""


from attrs import evolve, frozen

from characters.controls.items import Input, Item, Note, Odds, Option
from characters.controls.screen import Inputs
from rules.dnet import odds
from rules.dnet.book import DragonBook
from rules.dnet.tasks import AnyTask, Shape, Task
from rules.errors import Refusal, Unreadable
from rules.values import LINE, Resolver, Spec, Whole, YesNo

TOTAL = Whole(-200, 200)
MOST_NUMBERS = 20
KINDS = {
    "simple": "Simple",
    "composite": "Composite: several skills at once",
    "contested": "Contested: against another's total",
    "cooperative": "Co-operative: several people try",
    "extended": "Extended: stage after stage",
    "meditated": "After meditation",
}


OTHERS = {
    "composite": "Your totals in the other skills",
    "cooperative": "The others' totals",
    "extended": "The TDs of the later stages",
}


@frozen
class Numbers(Spec):
    def read(self, text: str, names: Resolver | None = None) -> list[int]:
        words = LINE.read(text).replace(",", " ").split()
        if len(words) > MOST_NUMBERS:
            raise Unreadable(f"Give {MOST_NUMBERS} numbers at most.")
        return [TOTAL.read(word) for word in words]


@frozen
class TaskFields:
    fields: list[Input]
    shape: Shape


def task_fields(
    screen: Inputs[DragonBook], meditation: int | None = None
) -> TaskFields:
    kind = screen.choose(
        "kind", "Kind of task", [Option(*pair) for pair in KINDS.items()]
    )
    levels = [
        Option(name, f"{name} (TD {level.td})")
        for name, level in screen.book.difficulties.items()
    ]
    difficulty = screen.choose("difficulty", "Difficulty", levels, default="Difficult")
    if kind.value == "contested":
        exact = screen.ask("defender", "The defender's total", TOTAL, blank="0")
        fields, td = [kind, exact], exact.value or 0
    else:
        exact = screen.ask("td", "Or an exact TD", TOTAL)
        fields, td = [kind, difficulty, exact], exact.value
        if td is None:
            td = screen.book.difficulties[difficulty.value].td

    # Only what is shown may count.
    shape = Shape(kind=kind.value, td=td)
    if kind.value in OTHERS:
        fields.append(
            screen.ask("others", OTHERS[kind.value], Numbers(), blank="Such as 3 5")
        )
        shape = evolve(shape, others=tuple(fields[-1].value or ()))
    if kind.value == "extended":
        fields.append(
            screen.ask("carry", "Each stage adds the last one's margin", YesNo())
        )
        shape = evolve(shape, carry=bool(fields[-1].value))
    elif kind.value == "meditated":
        fields.append(
            screen.ask("meditation", "INT + Meditation", TOTAL, meditation, blank="0")
        )
        shape = evolve(shape, meditation=fields[-1].value or 0)
    elif kind.value != "cooperative":
        fields.append(screen.ask("graded", "Graded outcomes", YesNo()))
        shape = evolve(shape, graded=bool(fields[-1].value))
    return TaskFields(fields, shape)


def odds_of(task: AnyTask, graded: bool = False, exact: bool = False) -> Item:
    try:
        if graded and isinstance(task, Task):
            return Odds(odds.graded(task.total, task.td), exact)
        chance = task.chance()
    except Refusal as refusal:
        return Note(str(refusal), style="warning")
    return Odds({"success": chance, "failure": 1 - chance}, exact)
