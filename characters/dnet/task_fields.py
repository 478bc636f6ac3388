"""The fields that describe a task, for the odds page and for play alike."""

from collections.abc import Callable

from attrs import frozen

from characters.builder.controls import Field, Group, Item, Note, Odds, Option
from characters.builder.form import Form
from rules.dnet import odds, tasks
from rules.dnet.tasks import AnyTask, Task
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


@frozen
class Numbers(Spec):
    def read(self, text: str, names: Resolver | None = None) -> list[int]:
        words = LINE.read(text).replace(",", " ").split()
        if len(words) > MOST_NUMBERS:
            raise Unreadable(f"Give {MOST_NUMBERS} numbers at most.")
        return [TOTAL.read(word) for word in words]


@frozen
class TaskFields:
    items: list[Item]
    fields: list[Field]
    td: int
    graded: bool
    at: Callable[[int, int], AnyTask]  # total, TD


def task_fields(form: Form, meditation: int | None = None) -> TaskFields:
    kind = form.choose(
        "kind", "Kind of task", [Option(*pair) for pair in KINDS.items()]
    )
    levels = [
        Option(name, f"{name} (TD {level.td})")
        for name, level in form.book.difficulties.items()
    ]
    difficulty = form.choose("difficulty", "Difficulty", levels, default="Difficult")
    contested = kind.value == "contested"
    exact = form.ask(
        "td",
        "The defender's total" if contested else "Or an exact TD",
        TOTAL,
        blank="0" if contested else "",
    )
    td = (
        form.book.difficulties[difficulty.value].td
        if exact.value is None and not contested
        else exact.value or 0
    )
    labels = {
        "composite": "Your totals in the other skills",
        "cooperative": "The others' totals",
        "extended": "The TDs of the later stages",
    }
    more = form.ask(
        "others", labels.get(kind.value, ""), Numbers(), blank="Such as 3 5"
    )
    carry = form.ask("carry", "Each stage adds the last one's margin", YesNo())
    insight = form.ask("meditation", "INT + Meditation", TOTAL, meditation, blank="0")
    graded = form.ask("graded", "Graded outcomes", YesNo())
    others = (more.value or []) if kind.value in labels else []

    def at(total: int, td: int) -> AnyTask:
        if kind.value == "cooperative":
            return tasks.Cooperative([total, *others], td)
        if kind.value == "extended":
            return tasks.Extended(total, [td, *others], bool(carry.value))
        if kind.value == "meditated":
            return tasks.Meditated(insight.value or 0, total, td)
        return tasks.composite([total, *others], td)

    fields = [kind, exact] if contested else [kind, difficulty, exact]
    fields += {
        "extended": [more, carry],
        "meditated": [insight],
        "cooperative": [more],
        "composite": [more, graded],
    }.get(kind.value, [graded])
    return TaskFields(
        [Group(fields)], fields, td, graded in fields and bool(graded.value), at
    )


def odds_of(task: AnyTask, graded: bool = False, exact: bool = False) -> Item:
    if graded and isinstance(task, Task):
        return Odds(odds.graded(task.total, task.td), exact)
    try:
        chance = task.chance()
    except Refusal as refusal:
        return Note(str(refusal), style="warning")
    return Odds({"success": chance, "failure": 1 - chance}, exact)
