"""What every step of creation offers a newcomer: suggestions, and advice."""

from characters.controls.items import Button, Group, Item, Note, Section
from characters.controls.screen import AnyScreen
from characters.kit import Step, kit_for
from rules import generate
from rules.errors import Refusal


def finish_button(screen: AnyScreen, label: str, style: str) -> Button:
    def finish() -> str:
        screen.game.finish(screen.character, screen.roller, {})
        return "Had Muster decide the rest"

    return Button("finish", label, finish, style)


def help_with(screen: AnyScreen, step: Step) -> Section:
    kit, sheet = kit_for(screen.game.key), screen.sheet

    def is_here(where: str) -> bool:
        return kit.step_for(where) is step

    def suggest() -> str:
        for issue in sheet.todo:
            earlier = kit.step_for(issue.where)
            if earlier.slug in step.needs:
                raise Refusal(f"This rests on {earlier.title}, so finish that first.")
        if not generate.suggest(screen.game, screen.character, screen.roller, is_here):
            raise Refusal("Nothing is left to decide on this step.")
        return f"Had Muster suggest {step.title}"

    buttons = [
        Button("suggest-step", "Suggest", suggest, about=f"for {step.title}"),
        finish_button(screen, "Finish the rest", "plain") if sheet.todo else None,
    ]
    notes: list[Item] = [
        Note(f"Advice: {each.message}", style="advice")
        for each in screen.game.advice(sheet)
        if is_here(each.where)
    ]
    return Section("Let Muster help", [Group(buttons), *notes], style="helper")
