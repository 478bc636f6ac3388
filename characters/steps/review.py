"""The parts of creation that are the same in every game."""


from characters.controls.items import Button, Group, Item, Link, Note, Section
from characters.controls.schema_form import described_rules
from characters.controls.screen import AnyScreen
from characters.kit import kit_for
from characters.steps.helping import finish_button
from rules.errors import Refusal
from rules.schema import Single, record_of
from rules.sheet import Issue


def review(screen: AnyScreen) -> list[Section]:
    sheet, kit = screen.sheet, kit_for(screen.game.key)

    def linked(issues: list[Issue], style: str) -> list[Item]:
        return [
            Link(f"{step.title}: {issue.message}", f"../{step.slug}/", style)
            for issue in dict.fromkeys(issues)
            for step in [kit.step_for(issue.where)]
        ]

    sections = []
    if sheet.problems:
        sections.append(
            Section("Rules that are broken", linked(sheet.problems, "problem"))
        )
    if sheet.todo:
        button = finish_button(screen, "Finish the rest for me", "main")
        hint = (
            "Muster keeps every choice of yours that still fits. Undo takes it all"
            " back."
        )
        sections.append(
            Section(
                "Still to decide",
                [*linked(sheet.todo, "todo"), Group([button]), Note(hint)],
            )
        )
    done = not sections
    links = [
        Link("PDF, A4", "../../sheet.pdf?paper=a4", "main" if done else "plain"),
        Link("PDF, US Letter", "../../sheet.pdf?paper=letter", "plain"),
        Link("Start playing", f"../../play/{kit.play[0].slug}/", "plain"),
    ]
    hint = (
        "Every rule is kept and every choice is made."
        if done
        else "The sheet prints at any stage."
    )
    sections.append(
        Section(f"{sheet.title} is finished" if done else "Print", [Group(links)], hint)
    )
    if advice := screen.game.advice(sheet):
        hint = "No rule asks for these, but they are worth a thought."
        sections.append(Section("Advice", linked(advice, "todo"), hint))
    return [*sections, house_rules(screen)]


def house_rules(screen: AnyScreen) -> Section:
    """A campaign's rules are shown; a lone character's can be changed."""
    rules = screen.character.rules
    changed = Note(facts=described_rules(rules))
    if screen.table.campaign_url:
        hint = "Your GM sets these." if changed.facts else "Your GM plays by the book."
        return Section("House rules", [changed], hint, style="folded")

    def reset() -> str:
        if not changed.facts:
            raise Refusal("These are the book's rules already.")
        screen.character.rules = type(rules)()
        return "Went back to the book's rules"

    members = record_of(type(rules)).members
    fields = [
        screen.attribute(rules, name, f"rules.{name}")
        for name, member in members.items()
        if isinstance(member.shape, Single)
    ]
    items: list[Item] = [
        *fields,
        changed,
        Group([Button("reset-rules", "Use the book's rules", reset)]),
    ]
    return Section(
        "House rules", items, "Change these only as your GM says.", style="folded"
    )
