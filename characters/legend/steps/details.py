"""Name, description and notes."""

from characters.controls.items import Button, Group, Section
from characters.legend.screen import LegendScreen
from rules.legend.generate.origins import random_name


def build(screen: LegendScreen) -> list[Section]:
    character = screen.character

    def suggest() -> str:
        character.name = random_name(screen.sheet, screen.roller.random)
        return f"Name: {character.name}"

    name = Group(
        [screen.attribute(character, "name"), Button("suggest", "Suggest one", suggest)]
    )
    description = screen.attribute(
        character, "description", hint="What do others notice first?"
    )
    return [
        Section(
            "Who are you?", [name, description, screen.attribute(character, "notes")]
        )
    ]
