"""The steps of creating a DragonNet character."""

from functools import lru_cache, partial

from characters.controls.items import (
    Button,
    Group,
    Input,
    Item,
    Option,
    Row,
    Section,
    cards,
)
from characters.dnet.screen import DragonScreen
from rules.dnet import odds
from rules.dnet.book import CAREER
from rules.dnet.character import SkillLevels
from rules.dnet.derive import level_for, next_level_cost
from rules.errors import Refusal
from rules.names import join, key, split
from rules.values import Whole

BENCHMARK_TD = 5
LEVEL = Whole(0, 99)
TALENT = Whole(-99, 99)


@lru_cache(maxsize=256)
def next_step_odds(total: int) -> str:
    now, then = (odds.task_percent(t, BENCHMARK_TD) for t in (total, total + 1))
    return f"{now} → {then} at TD {BENCHMARK_TD}"


def _since_creation(screen: DragonScreen, name: str, level: int) -> str:
    gained = screen.sheet.gained.get(name)
    if not gained:
        return ""
    return (
        f" The box is for creation: with {gained} more from play, it is"
        f" {level + gained}."
    )


def concept(screen: DragonScreen) -> list[Section]:
    character = screen.character
    fields = [
        screen.attribute(character, "name"),
        screen.attribute(
            character,
            "concept",
            hint="One line, such as “A border scout who trusts nobody”.",
        ),
        screen.attribute(character, "notes"),
    ]
    return [Section("Who are you?", fields)]


def talents(screen: DragonScreen) -> list[Section]:
    character, rules = screen.character, screen.character.rules
    sections = []
    for title, mental in (("Mental talents", True), ("Physical talents", False)):
        rows: list[Item] = []
        for name, talent in screen.book.talents.items():
            if talent.mental == mental:
                bounds = (rules.lowest_talent, rules.highest_talent)
                field = screen.number_in(
                    character.talents,
                    name,
                    f"talents.{name}",
                    talent.title,
                    TALENT,
                    bounds=bounds,
                )
                figure = screen.sheet.talents[name]
                hint = (
                    f"{talent.summary} Next point, 1 TP:"
                    f" {next_step_odds(figure.value)}."
                )
                hint += _since_creation(screen, name, character.talents.get(name, 0))
                rows.append(Row(f"{talent.title} ({name})", [field], hint, str(figure)))
        sections.append(Section(title, rows))
    sections[0].hint = (
        f"Spend {rules.talent_points} Talent Points. 0 is average, and each point below"
        " it gives one back. The odds beside each are for a task of TD 5."
    )
    sections[0].where = "talents"
    return sections


SETTING = (
    "These come from the Marchlands, Muster's own starter setting, or from your GM."
    " They are not the game author's."
)


def _cards(
    screen: DragonScreen, kind: str, offered: list[str], chosen: list[str]
) -> list[Option]:
    shelf = screen.book.shelves[kind]
    return cards(
        shelf[name] for name in dict.fromkeys([*offered, *filter(None, chosen)])
    )


def species(screen: DragonScreen) -> list[Section]:
    character = screen.character
    choices = _cards(
        screen,
        "species",
        character.rules.species or list(screen.book.species),
        [character.species],
    )
    field = screen.attribute(
        character, "species", kind="cards", options=choices, bare=True
    )
    return [Section("Choose a species", [field], SETTING)]


def culture(screen: DragonScreen) -> list[Section]:
    character = screen.character
    choices = _cards(
        screen,
        "cultures",
        screen.book.cultures_of(character.species),
        [character.culture],
    )
    field = screen.attribute(
        character, "culture", kind="cards", options=choices, bare=True
    )
    return [
        Section("Choose a culture", [field], f"Your species offers these. {SETTING}")
    ]


def careers(screen: DragonScreen) -> list[Section]:
    character = screen.character
    choices = _cards(
        screen, "careers", screen.book.careers_of(character.culture), character.careers
    )
    write = partial(setattr, character, "careers")
    field = screen.field(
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


def _level_row(screen: DragonScreen, name: str) -> Row:
    sheet, held = screen.sheet, screen.character.skills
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
    levels = screen.scratch.setdefault(skill, levels)
    bought = levels.specialties.get(spelt, 0) if specialty else levels.level
    field = screen.field(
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
    hint += f". Your past gives level {trained}." if trained else "."
    hint += _since_creation(screen, name, max(bought, trained))
    label = (
        f"↳ {specialty}"
        if specialty
        else f"{name} ({screen.book.skills[skill].talent})"
    )
    return Row(label, [field], hint, str(total), marked=bool(sheet.level(name)))


def _specialty_adder(screen: DragonScreen, skill: str, held: list[str]) -> Group:
    taken = {key(split(name)[1]) for name in held}
    ideas = [s for s in screen.book.skills[skill].specialties if key(s) not in taken]
    own = screen.ask(
        f"specialty.{skill}",
        f"Another specialty of {skill}",
        once=True,
        bare=True,
        blank="Your own specialty",
    )

    def add(specialty: str | Input) -> str:
        name = specialty if isinstance(specialty, str) else specialty.need()
        if key(name) in taken:
            raise Refusal(f"You already have {join(skill, name)}.")
        screen.character.skills.setdefault(skill, SkillLevels()).specialties[name] = 1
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
        f"Add a specialty of {skill}",
        "folded",
    )


def skills(screen: DragonScreen) -> list[Section]:
    sheet, items = screen.sheet, list[Item]()
    for skill in sorted(screen.book.skills):
        chosen = screen.character.skills.get(skill, SkillLevels()).specialties
        names = {
            *sheet.specialties(skill),
            *(sheet.spelling(join(skill, s)) for s in chosen),
        }
        items += [_level_row(screen, name) for name in (skill, *sorted(names))]
        if sheet.level(skill):
            items.append(_specialty_adder(screen, skill, list(names)))
    hint = (
        "Level 1 costs 1 EP, level 2 two more, and so on. The figure is your total with"
        " the skill's usual talent. A skill at 1 opens its specialties. The odds are"
        " for a task of TD 5."
    )
    sifts = f"{len(screen.book.skills)} skills"
    return [
        Section(
            "Skills and specialties", items, hint, "skills", "in-place", sifts=sifts
        )
    ]
