"""Name, description and notes."""

from characters.builder.controls import Button, Group, Section
from characters.builder.form import Form
from rules.legend.generate.origins import random_name


def build(form: Form) -> list[Section]:
    character = form.character

    def suggest() -> str:
        character.name = random_name(form.sheet, form.roller.random)
        return f"Name: {character.name}"

    name = Group(
        [form.attribute(character, "name"), Button("suggest", "Suggest one", suggest)]
    )
    description = form.attribute(
        character, "description", hint="What do others notice first?"
    )
    return [
        Section("Who are you?", [name, description, form.attribute(character, "notes")])
    ]
