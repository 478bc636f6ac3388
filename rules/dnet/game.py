"""DragonNet's side of the game protocol."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.actions import Scene
from rules.dice import Roller
from rules.dnet import book, gear, odds, specimens
from rules.dnet.advice import advice
from rules.dnet.character import Character, Effect, HouseRules
from rules.dnet.derive import derive
from rules.dnet.fight import records
from rules.dnet.generate import finish
from rules.dnet.goods import DragonGoods
from rules.dnet.play import words
from rules.dnet.play.states import Who
from rules.dnet.sheet import DragonSheet
from rules.events import Event, Told
from rules.game import Game
from rules.sheet import Issue
from rules.values import ARCHETYPE, Whole

TOTAL = Whole(-1000, 1000)


class DragonNet(Game):
    key = "dnet"
    title = "DragonNet Lite"
    character_type = Character
    rules_type = HouseRules
    pack_type = book.Pack
    fixtures_type = book.Fixtures
    book_type = book.DragonBook
    creature_type = book.Creature
    outfit_type = specimens.Outfit
    extra_armour = "2 more Resistance"

    goods = DragonGoods()
    recorded_keys = ("weapons", "armour", "items", "play")
    wishes = {
        "archetype": ARCHETYPE,
        "species": book.SPECIES,
        "culture": book.CULTURE,
        "career": book.CAREER,
    }

    def derive(self, character: Character) -> DragonSheet:
        return derive(character, self.book(character.homebrew))

    def actor(self, scene: Scene, id: str, sheet: DragonSheet) -> Who:
        return Who(scene, id, sheet.character, sheet)

    def specimen(
        self, beast: book.Beast, roller: Roller | None = None, book: Any = None
    ) -> dict[str, Any]:
        return specimens.specimen(beast, roller)

    def outfitted(self, beast: Any, outfit: specimens.Outfit, book: Any) -> Any:
        return specimens.outfitted(beast, outfit, book)

    def better_armoured(self, character: Character) -> None:
        character.play.effects.append(Effect("Better armour", 2, "Resistance"))

    def as_creature(self, sheet: DragonSheet) -> dict[str, Any]:
        return specimens.as_creature(sheet)

    def finish(
        self, character: Character, roller: Roller, wishes: Mapping[str, str]
    ) -> None:
        finish(character, self.book(character.homebrew), roller.random, wishes)

    def advice(self, sheet: DragonSheet) -> list[Issue]:
        return list(advice(sheet))

    def record(self, sheet: DragonSheet) -> None:
        gear.record(sheet)

    def is_recorded(self, character: Character) -> bool:
        return all(thing.id for thing in character.things())

    def refresh(self, character: Character) -> None:
        character.play.injury = character.play.fatigue = 0
        character.play.state, character.play.effects = "awake", []

    def tell(self, event: Event) -> Told:
        return records.tell(event) or words.tell(event)

    def glimpse(self, event: Event) -> Told | None:
        return records.glimpse(event) or words.glimpse(event)

    def add_odds_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("total", help="talent + skill + specialty")
        parser.add_argument("--td", required=True, help="the Task Difficulty")

    def odds(self, arguments: Namespace) -> Mapping[str, Fraction]:
        return {
            "success": odds.task(TOTAL.read(arguments.total), TOTAL.read(arguments.td))
        }


GAME = DragonNet()
