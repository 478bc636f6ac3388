"""Improvement Rolls, training, new magic, rank and age."""

from functools import partial

from characters.builder.controls import (
    Button,
    Field,
    Group,
    Item,
    Note,
    Option,
    Row,
    Section,
    options,
)
from characters.builder.form import Form
from characters.legend.play.rolling import PERCENTAGE
from characters.legend.widgets import about, ask_skill, subject_options
from rules.legend import standing
from rules.legend.money import coins
from rules.legend.play import learning, mysteries, tests
from rules.legend.sheet import LegendSheet
from rules.legend.terms import (
    CHARACTERISTICS,
    COMMON_SPELL,
    DIVINE_SPELL,
    SORCERY_SPELL,
)
from rules.names import counted, listed, split
from rules.values import Ref, Whole

FEW = Whole(1, 99)


def award_hero_points(sheet: LegendSheet, points: int) -> str:
    sheet.character.play.hero_points += points
    return f"Gained {counted(points, 'Hero Point')}"


def build(form: Form) -> list[Section]:
    folded = [
        _training(form),
        _new_skill(form),
        _characteristic(form),
        _spells(form),
        _pacts(form),
        _abilities(form),
        _factions(form),
        _age(form),
        Section("Real dice", [Group(form.real_dice())]),
    ]
    for section in folded:
        section.style = "folded"
    return [_points(form), _improve(form), *folded]


def _points(form: Form) -> Section:
    sheet = form.sheet
    count = form.ask("award", "Awarded by the GM", FEW, once=True)

    def spend() -> str:
        tests.spend_hero_points(sheet)
        return "Spent a Hero Point"

    rolls = counted(form.character.play.improvement_rolls, "Improvement Roll")
    buttons = [
        Button(
            "rolls",
            "Add Improvement Rolls",
            lambda: learning.award_rolls(sheet, count.need()),
        ),
        Button(
            "hero", "Add Hero Points", lambda: award_hero_points(sheet, count.need())
        ),
        Button("spend-hero", "Spend a Hero Point", spend, "quiet"),
    ]
    title = (
        f"{rolls} and {counted(sheet.attributes['hero_points'].value, 'Hero Point')}"
    )
    return Section(title, [Group([count, *buttons])])


def _held_skill(form: Form, name: str) -> Field:
    skills = form.sheet.skills
    return form.choose(
        name, "Skill", [Option(n, f"{n} {skills[n]}") for n in sorted(skills)]
    )


def _improve(form: Form) -> Section:
    sheet, skill = form.sheet, _held_skill(form, "improve")
    target = learning.improvement_target(
        sheet.skills[skill.value].value, sheet.scores["INT"]
    )
    button = Button(
        "improve",
        "Use an Improvement Roll",
        lambda: learning.improve(sheet, form.roller, skill.need()),
        "main",
    )
    skill.hint = (
        f"{101 - min(max(target, 1), 101)}% to gain 1D4+1; otherwise you gain 1."
    )
    return Section("Improve a skill", [skill, Group([button])])


def _teacher(form: Form, prefix: str) -> list[Field]:
    return [
        form.ask(
            f"{prefix}-teacher", "The teacher's skill in it", PERCENTAGE, stride=5
        ),
        form.ask(
            f"{prefix}-teaching",
            "Their Teaching skill",
            PERCENTAGE,
            blank="0",
            stride=5,
        ),
    ]


def _training(form: Form) -> Section:
    sheet, skill = form.sheet, _held_skill(form, "train")
    teacher, teaching = _teacher(form, "train")
    price = coins(learning.training_price(sheet, skill.value, teaching.value or 0))

    def train() -> str:
        return learning.train(
            sheet, form.roller, skill.need(), teacher.need(), teaching.get(0)
        )

    items = [
        Group([skill, teacher, teaching]),
        Group([Button("train", f"Train for a week, for {price}", train)]),
    ]
    return Section(
        "Train with a teacher",
        items,
        f"The teacher must be {learning.TEACHER_MARGIN}% better than you. You have"
        f" {sheet.purse}.",
    )


def _new_skill(form: Form) -> Section:
    sheet = form.sheet
    unheld = [
        e
        for n, e in form.book.learnable.items()
        if n != "Pact" and (e.specialised or n not in sheet.skills)
    ]
    skill = ask_skill(form, "learn", "New skill or style", unheld)
    teacher, teaching = _teacher(form, "learn")
    terms = ""
    if skill.value:
        price = coins(learning.training_price(sheet, skill.value, teaching.value or 0))
        terms = f": {learning.days_to_learn(teaching.value or 0)} days, {price}"
    buttons = [
        Button(
            "learn-alone",
            "Learn alone, for 2 Improvement Rolls",
            lambda: learning.learn_alone(sheet, skill.need()),
        ),
        Button(
            "learn-taught",
            f"Learn from the teacher{terms}",
            lambda: learning.learn_from_teacher(
                sheet, skill.need(), teacher.need(), teaching.get(0)
            ),
        ),
    ]
    return Section(
        "Learn a new skill", [skill, Group([teacher, teaching]), Group(buttons)]
    )


def _characteristic(form: Form) -> Section:
    scores = form.sheet.scores
    choices = [
        Option(c, f"{c} {scores[c]}: {counted(scores[c], 'roll')}")
        for c in CHARACTERISTICS
    ]
    name = form.choose("characteristic", "Characteristic", choices)
    button = Button(
        "raise",
        "Raise by 1",
        lambda: learning.raise_characteristic(form.sheet, name.need()),
    )
    return Section(
        "Raise a characteristic",
        [Group([name, button])],
        "It takes as many Improvement Rolls as the present score.",
    )


def _ask_spell(form: Form, name: str, label: str, ref: Ref) -> Field:
    shelf = form.book.shelves[ref.shelves[0]]
    field = form.ask(
        name,
        label,
        ref,
        kind="pick",
        options=subject_options(shelf.values()),
        once=True,
    )
    field.hint = about(shelf.get(split(field.shown)[0]))
    return field


def _spells(form: Form) -> Section:
    sheet = form.sheet
    common = _ask_spell(form, "common", "Common spell", COMMON_SPELL)
    magnitude = form.ask("magnitude", "To Magnitude", FEW, 1)
    learn = Button(
        "learn-common",
        "Learn",
        lambda: mysteries.learn_common(sheet, common.need(), magnitude.need()),
        about="the Common spell",
    )
    items: list[Item] = [Group([common, magnitude, learn])]
    for base, ref, action in (
        ("Pact", DIVINE_SPELL, mysteries.learn_divine),
        ("Sorcery", SORCERY_SPELL, mysteries.learn_sorcery),
    ):
        for source in sheet.held(base):
            spell = _ask_spell(form, f"spell.{source}", f"Spell for {source}", ref)
            run = partial(
                lambda act, skill, field: act(sheet, skill, field.need()),
                action,
                source,
                spell,
            )
            items.append(
                Group(
                    [
                        spell,
                        Button(f"learn:{source}", "Learn", run, about=f"for {source}"),
                    ]
                )
            )
    higher = {
        f"{s.name}, {s.source}": s for s in sheet.spells if s.tradition != "common"
    }
    if higher:
        which = form.choose("release", "Make room by letting go of", options(higher))
        items.append(
            Group(
                [
                    which,
                    Button(
                        "release",
                        "Let go",
                        lambda: mysteries.release(sheet, higher[which.need()]),
                        "quiet",
                    ),
                ]
            )
        )
    hint = (
        "In Improvement Rolls: 1 for each Magnitude of a Common spell, 1 to 3 for a"
        " Divine spell by rank, 2 for Sorcery."
    )
    return Section("Learn spells", items, hint)


def _pacts(form: Form) -> Section:
    sheet, held = form.sheet, form.sheet.held("Pact")
    gods = [split(name)[1] for name in (*held, "Pact (The Thunderer)")]
    god = form.ask(
        "god",
        "God",
        default=gods[0] if held else None,
        suggestions=list(dict.fromkeys(gods)),
    )
    points = form.ask("dedicate", "POW to dedicate", FEW, once=True)
    items: list[Item] = [
        Group(
            [
                god,
                points,
                Button(
                    "dedicate",
                    "Dedicate",
                    lambda: mysteries.dedicate(sheet, god.need(), points.need()),
                ),
            ]
        )
    ]
    if held:
        pact = form.choose("pact", "Pact", options(held))
        quest = form.choose(
            "quest",
            "Deed",
            [Option(q, f"{q} (+{d})") for q, d in mysteries.QUESTS.items()],
        )
        items.append(
            Group(
                [
                    pact,
                    quest,
                    Button(
                        "quest",
                        "Deepen the Pact",
                        lambda: mysteries.deepen_pact(
                            sheet, form.roller, pact.need(), quest.need()
                        ),
                    ),
                ]
            )
        )
    return Section("Begin or deepen a Pact", items)


def _abilities(form: Form) -> Section:
    sheet = form.sheet
    name = form.choose(
        "ability",
        "Heroic Ability",
        options(n for n in form.book.abilities if n not in sheet.abilities),
    )
    if not name.value:
        return Section("Gain a Heroic Ability", [Note("You have them all.")])
    ability = form.book.abilities[name.value]
    unmet = standing.unmet_needs(sheet, ability)
    name.hint = about(ability) + (f". You still need {listed(unmet)}." if unmet else "")
    button = Button(
        "gain",
        f"Gain for {ability.cost} Hero Points",
        partial(mysteries.gain_ability, sheet, name.value),
    )
    return Section("Gain a Heroic Ability", [name, Group([button])])


def _factions(form: Form) -> Section:
    sheet = form.sheet
    items: list[Item] = []
    for name, member in sheet.memberships.items():
        faction, rank = member.faction, member.rank + 1
        buttons = [
            Button(
                f"leave:{name}",
                "Leave",
                partial(mysteries.leave, sheet, name),
                "quiet",
                name,
            )
        ]
        hint = "There is no higher rank."
        if rank < len(faction.titles):
            buttons.insert(
                0,
                Button(
                    f"rise:{name}",
                    f"Become {faction.titles[rank]}",
                    partial(mysteries.promote, sheet, name),
                ),
            )
            lacks = mysteries.lacking(sheet, faction)
            hint = (
                f"You still need {listed(lacks)}." if lacks else "You qualify to rise."
            )
            hint += f" {faction.needs(rank).duty}"
        items.append(Row(str(member), buttons, hint))
    others = [name for name in form.book.factions if name not in sheet.memberships]
    if others:
        which = form.choose("faction", "Faction", options(others))
        entry = form.book.factions[which.value]
        which.hint = f"{entry.summary} {entry.needs(0).duty}"
        items.append(
            Group(
                [
                    which,
                    Button(
                        "join", "Join", partial(mysteries.promote, sheet, which.value)
                    ),
                ]
            )
        )
    return Section(
        "Guilds, orders and cults",
        items,
        "A faction teaches its own skills at half price from rank 1, and free from"
        " rank 3.",
    )


def _age(form: Form) -> Section:
    play = form.character.play
    ordeals = form.field(
        "checks",
        "play.ordeals",
        "Ordeals lived through",
        Ref("ordeal", ("ordeals",)),
        list(dict.fromkeys(play.ordeals)),
        partial(setattr, play, "ordeals"),
        options=options(form.book.ordeals),
    )
    button = Button(
        "birthday",
        "Grow a year older",
        partial(learning.grow_older, form.sheet, form.roller),
    )
    hint = (
        f"From {learning.AGEING_STARTS}, each year tests Resilience and Persistence."
        " Ordeals make both harder."
    )
    return Section("Age", [ordeals, Group([button])], hint)
