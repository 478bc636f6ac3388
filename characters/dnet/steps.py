"""The steps of creating a DragonNet character."""

from functools import lru_cache, partial
from typing import Any

from characters.builder.controls import (
    Body,
    Button,
    Field,
    Group,
    Item,
    Row,
    Section,
    cards,
)
from characters.builder.form import Form
from rules.chances import percent
from rules.dnet import odds
from rules.dnet.book import CAREER, Armour
from rules.dnet.book import Item as Thing
from rules.dnet.book import Weapon
from rules.dnet.character import SkillLevels
from rules.dnet.derive import COMBAT, level_for, next_level_cost
from rules.errors import Refusal
from rules.names import join, key, split
from rules.values import Whole

BENCHMARK_TD = 5
LEVEL = Whole(0, 99)
TALENT = Whole(-99, 99)


@lru_cache(maxsize=256)
def next_step_odds(total: int) -> str:
    now, then = (percent(odds.task(t, BENCHMARK_TD)) for t in (total, total + 1))
    return f"{now} → {then} at TD {BENCHMARK_TD}"


def concept(form: Form) -> list[Section]:
    character = form.character
    fields = [
        form.attribute(character, "name"),
        form.attribute(
            character,
            "concept",
            hint="One line, such as “A border scout who trusts nobody”.",
        ),
        form.attribute(character, "notes"),
    ]
    return [Section("Who are you?", fields)]


def talents(form: Form) -> list[Section]:
    character, rules = form.character, form.character.rules
    sections = []
    for title, mental in (("Mental talents", True), ("Physical talents", False)):
        rows: list[Item] = []
        for name, talent in form.book.talents.items():
            if talent.mental == mental:
                bounds = (rules.lowest_talent, rules.highest_talent)
                field = form.number_in(
                    character.talents,
                    name,
                    f"talents.{name}",
                    talent.title,
                    TALENT,
                    bounds=bounds,
                )
                figure = form.sheet.talents[name]
                hint = (
                    f"{talent.summary} Next point, 1 TP:"
                    f" {next_step_odds(figure.value)}."
                )
                rows.append(Row(f"{talent.title} ({name})", [field], hint, str(figure)))
        sections.append(Section(title, rows))
    sections[0].hint = (
        f"Spend {rules.talent_points} Talent Points. 0 is average, and each point below"
        " it gives one back."
    )
    sections[0].where = "talents"
    return sections


SETTING = (
    "These come from the Marchlands, Muster's own starter setting, or from your GM."
    " They are not the game author's."
)


def _cards(form: Form, kind: str, offered: list[str], chosen: list[str]) -> Any:
    shelf = form.book.shelves[kind]
    return cards(
        shelf[name] for name in dict.fromkeys([*offered, *filter(None, chosen)])
    )


def species(form: Form) -> list[Section]:
    character = form.character
    choices = _cards(
        form,
        "species",
        character.rules.species or list(form.book.species),
        [character.species],
    )
    field = form.attribute(
        character, "species", kind="cards", options=choices, bare=True
    )
    return [Section("Choose a species", [field], SETTING)]


def culture(form: Form) -> list[Section]:
    character = form.character
    choices = _cards(
        form, "cultures", form.book.cultures_of(character.species), [character.culture]
    )
    field = form.attribute(
        character, "culture", kind="cards", options=choices, bare=True
    )
    return [
        Section("Choose a culture", [field], f"Your species offers these. {SETTING}")
    ]


def careers(form: Form) -> list[Section]:
    character = form.character
    choices = _cards(
        form, "careers", form.book.careers_of(character.culture), character.careers
    )
    write = partial(setattr, character, "careers")
    field = form.field(
        "checkcards",
        "careers",
        "Careers",
        CAREER,
        character.careers,
        write,
        options=choices,
        bare=True,
    )
    return [
        Section(
            "Choose one or more careers",
            [field],
            "Your culture offers these. Each puts its cost into skills.",
        )
    ]


def _level_row(form: Form, name: str) -> Row:
    sheet, held = form.sheet, form.character.skills
    skill, specialty = split(name)
    trained = level_for(sheet.given.get(name, 0))
    levels = held.get(skill) or SkillLevels()
    spelt = next((s for s in levels.specialties if key(s) == key(specialty)), specialty)

    def write(level: int | None) -> None:
        bought = level if level and level > trained else 0
        if specialty:
            levels.specialties[spelt] = bought
        else:
            levels.level = bought
        held[skill] = levels
        if not (levels.level or levels.specialties):
            del held[skill]

    # Several rows of one skill may be written at once, and must share its entry.
    levels = form.scratch.setdefault(skill, levels)
    bought = levels.specialties.get(spelt, 0) if specialty else levels.level
    field = form.field(
        "number",
        f"skills.{name}",
        name,
        LEVEL,
        max(bought, trained) or None,
        write,
        bare=True,
        blank="0",
        bounds=(trained, LEVEL.high),
    )
    total = sheet.total(name)
    hint = (
        f"Next level, {next_level_cost(sheet, name)} EP: {next_step_odds(total.value)}"
    )
    hint += f". Your past gives level {trained}." if trained else ""
    label = (
        f"↳ {specialty}" if specialty else f"{name} ({form.book.skills[skill].talent})"
    )
    return Row(label, [field], hint, str(total), marked=bool(sheet.level(name)))


def _specialty_adder(form: Form, skill: str, held: list[str]) -> Group:
    taken = {key(split(name)[1]) for name in held}
    ideas = [s for s in form.book.skills[skill].specialties if key(s) not in taken]
    own = form.ask(
        f"specialty.{skill}",
        f"Another specialty of {skill}",
        once=True,
        bare=True,
        blank="Your own specialty",
    )

    def add(specialty: str | Field) -> str:
        name = specialty if isinstance(specialty, str) else specialty.need()
        if key(name) in taken:
            raise Refusal(f"You already have {join(skill, name)}.")
        form.character.skills.setdefault(skill, SkillLevels()).specialties[name] = 1
        return f"Took up {join(skill, name)}"

    buttons = [
        Button(
            f"add:{skill}:{idea}",
            f"+ {idea}",
            partial(add, idea),
            "quiet",
            f"in {skill}",
        )
        for idea in ideas
    ]
    return Group(
        [
            *buttons,
            own,
            Button(
                f"add:{skill}",
                "Add",
                partial(add, own),
                "quiet",
                f"specialty to {skill}",
            ),
        ],
        style="minor",
    )


def skills(form: Form) -> list[Section]:
    sheet, items = form.sheet, list[Item]()
    for skill in sorted(form.book.skills):
        chosen = form.character.skills.get(skill, SkillLevels()).specialties
        names = {
            *sheet.specialties(skill),
            *(sheet.spelling(join(skill, s)) for s in chosen),
        }
        items += [_level_row(form, name) for name in (skill, *sorted(names))]
        if sheet.level(skill):
            items.append(_specialty_adder(form, skill, list(names)))
    hint = (
        "Level 1 costs 1 EP, level 2 two more, and so on. The figure is your total with"
        " the skill's usual talent. A skill at 1 opens its specialties."
    )
    return [Section("Skills and specialties", items, hint, "skills")]


def gear_sections(form: Form) -> list[Section]:
    character = form.character
    return [
        _things(
            form,
            "Weapons",
            "weapons",
            character.weapons,
            Weapon,
            ("kind", "impact", "minimum_strength", "specialty"),
        ),
        _things(form, "Armour", "armour", character.armour, Armour, ("resistance",)),
        _things(form, "Items", "items", character.items, Thing, ()),
    ]


def gear(form: Form) -> list[Section]:
    sections = gear_sections(form)
    sections[0].hint = (
        "The book has no list of gear, so agree the figures with your GM. Quality runs"
        " from 1 to 5."
    )
    return [*sections, Section("Your attacks", [Body("attacks")])]


def _things(
    form: Form,
    title: str,
    name: str,
    things: list[Any],
    cls: type,
    keys: tuple[str, ...],
) -> Section:
    character = form.character
    items: list[Item] = []
    new = form.ask(
        f"new-{name}", f"Add to your {title.lower()}", once=True, blank="Its name"
    )

    def remove(thing: Any) -> str:
        things.remove(thing)
        character.play.forget_wear(thing.name)
        return f"Removed {thing.name}"

    def add() -> str:
        if any(key(thing.name) == key(new.need()) for thing in form.sheet.gear):
            raise Refusal(
                f"You already have {new.value}. Give this one a name of its own."
            )
        things.append(cls(name=new.need()))
        return f"Added {new.value}"

    for index, thing in enumerate(things):
        fields = [
            form.attribute(thing, k, f"{name}.{index}.{thing.name}.{k}")
            for k in (*keys, "quality")
        ]
        if isinstance(thing, Weapon):
            fields[-2].blank = "Choose or type one"
            fields[-2].suggestions = form.book.skills[
                COMBAT[thing.kind.capitalize()][1]
            ].specialties
        items.append(
            Group(
                [
                    *fields,
                    Button(
                        f"remove:{name}:{thing.name}",
                        "Remove",
                        partial(remove, thing),
                        "quiet",
                        thing.name,
                    ),
                ],
                thing.name,
            )
        )
    return Section(
        title,
        [
            *items,
            Group(
                [new, Button(f"add-{name}", "Add", add, about=f"to {title.lower()}")]
            ),
        ],
    )
