"""Legend's side of the game protocol."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from rules.actions import Action, Scene
from rules.dice import Roller
from rules.events import Event, Rolled, Told
from rules.game import Game
from rules.legend import d100, encounters, ledger, specimens, terms
from rules.legend.advice import advice
from rules.legend.book import Fixtures, LegendBook, Pack
from rules.legend.character import Adventurer, HouseRules
from rules.legend.connections import CONNECTIONS
from rules.legend.derive import derive
from rules.legend.entries.creatures import Beast, Creature
from rules.legend.fight import events as blows
from rules.legend.generate import finish
from rules.legend.goods import LegendGoods
from rules.legend.mythras import reading, writing
from rules.legend.play import rolls, words
from rules.legend.play.actor import OnSheet, Who
from rules.legend.sheet import LegendSheet
from rules.legend.state import Armour, Play
from rules.sheet import Issue
from rules.values import ARCHETYPE, Whole

PERCENTAGE = Whole(-9999, 9999)


class Legend(Game):
    key = "legend"
    title = "Legend"
    character_type = Adventurer
    rules_type = HouseRules
    pack_type = Pack
    fixtures_type = Fixtures
    book_type = LegendBook
    recorded_keys = ("armour", "ledger", "play")
    links = CONNECTIONS
    goods = LegendGoods()
    creature_type = Creature
    outfit_type = specimens.Outfit
    extra_armour = "plate helmets"
    foreign = "mythras"

    wishes = {
        "archetype": ARCHETYPE,
        "culture": terms.CULTURE,
        "profession": terms.PROFESSION,
        "tier": terms.TIER,
        "species": terms.SPECIES,
    }

    def derive(self, character: Adventurer) -> LegendSheet:
        return derive(character, self.book(character.homebrew))

    def actor(self, scene: Scene, id: str, sheet: LegendSheet) -> Who:
        return OnSheet(scene, id, sheet.character, sheet)

    def specimen(
        self, beast: Beast, roller: Roller | None = None, book: Any = None
    ) -> dict[str, Any]:
        return specimens.specimen(beast, book or self.base_book, roller)

    def outfitted(self, beast: Beast, outfit: specimens.Outfit, book: Any) -> Beast:
        return specimens.outfitted(beast, outfit, book)

    def play_for(self, character: Adventurer) -> Play:
        return specimens.play_for(self.derive(character))

    def encounter_tables(self) -> list[str]:
        return encounters.tables(self.base_book)

    def roll_encounter(
        self, table: str, roller: Roller
    ) -> tuple[list[str], dict[str, int]]:
        return encounters.roll(self.base_book, table, roller)

    def better_armoured(self, character: Adventurer) -> None:
        character.play.armour.append(Armour("Helm", "Plate"))

    def read_foreign(self, raw: Any) -> Iterable[tuple[dict[str, Any], str]] | None:
        return reading.read(raw, self.base_book) if reading.recognises(raw) else None

    def write_foreign(self, sheet: LegendSheet) -> dict[str, Any]:
        return writing.write(sheet)

    def as_creature(self, sheet: LegendSheet) -> dict[str, Any]:
        return specimens.as_creature(sheet)

    def finish(
        self, character: Adventurer, roller: Roller, wishes: Mapping[str, str]
    ) -> None:
        finish(character, self.book(character.homebrew), roller, wishes)

    def advice(self, sheet: LegendSheet) -> list[Issue]:
        return list(advice(sheet))

    def begin(self, character: Adventurer) -> None:
        character.tier = character.rules.tier
        if character.species not in (character.rules.species or [character.species]):
            character.species = character.rules.species[0]

    def record(self, sheet: LegendSheet) -> None:
        ledger.record(sheet)

    def is_recorded(self, character: Adventurer) -> bool:
        return ledger.is_recorded(character)

    def refresh(self, character: Adventurer) -> None:
        play = character.play
        play.damage, play.spent, play.spent_spells = {}, {}, []
        play.conditions, play.effects, play.infections = [], [], []
        play.fatigue, play.magic_points_spent = "Fresh", 0
        play.sundered, play.weapon_damage = {}, {}

    def tell(self, event: Event) -> Told:
        return blows.tell(event) or words.tell(event)

    def glimpse(self, event: Event) -> Told | None:
        return blows.glimpse(event) or words.glimpse(event)

    def second_chance(
        self, sheet: LegendSheet, event: Rolled
    ) -> tuple[str, Action] | None:
        return rolls.second_chance(sheet, event)

    def add_odds_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("skill", help="the skill, with all modifiers")
        parser.add_argument("--against", metavar="SKILL", help="an opposing skill")

    def odds(self, arguments: Namespace) -> Mapping[str, Fraction]:
        skill = PERCENTAGE.read(arguments.skill)
        if arguments.against is None:
            return d100.odds(skill)
        return d100.opposed_odds(skill, PERCENTAGE.read(arguments.against))


GAME = Legend()
