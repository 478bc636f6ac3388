"""Connections: an event that two adventurers share, and that raises a skill of each."""

from rules.errors import Refusal
from rules.legend.character import Adventurer, Connection
from rules.legend.experience import CONNECTION_BONUS, MOST_CONNECTIONS
from rules.legend.sheet import LegendSheet
from rules.names import key


class Connections:
    key = "connections"
    explanation = (
        "Share a background event with up to two other adventurers. Each time, you both"
        " add 10 to a skill that you have."
    )

    def held(self, character: Adventurer) -> list[Connection]:
        return character.connections

    def describe(self, link: Connection) -> str:
        return f"With {link.with_}, raising {link.skill}. {link.event}"

    def choices(self, sheet: LegendSheet) -> list[str]:
        return sorted(sheet.held_at_creation)

    def check(self, sheet: LegendSheet, other: str, partner: str) -> None:
        made = sheet.character.connections
        if len(made) >= MOST_CONNECTIONS:
            raise Refusal(f"{sheet.title} already has two Connections.")
        if any(c.partner == partner or key(c.with_) == key(other) for c in made):
            raise Refusal(f"{sheet.title} already has a Connection with {other}.")

    def connect(
        self, sheet: LegendSheet, other: str, partner: str, choice: str, event: str
    ) -> str:
        self.check(sheet, other, partner)
        if choice not in sheet.held_at_creation:
            raise Refusal(f"{sheet.title} does not have {choice}.")
        sheet.character.connections.append(Connection(other, choice, event, partner))
        return f"Made a Connection with {other}: {choice} +{CONNECTION_BONUS}"


CONNECTIONS = Connections()
