"""Mythras JSON into creature files. What has no place in Legend goes into the notes."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rules.book import Names
from rules.dice import parse
from rules.errors import Missing, Unreadable, inside
from rules.legend import terms
from rules.legend.book import LegendBook
from rules.legend.entries.bodies import D20Range
from rules.legend.entries.creatures import AnySkill, Creature, DamageModifier
from rules.legend.mythras import OWN_EFFECTS, OWN_FEATURE, OWN_KEYS, SKILLS
from rules.legend.mythras.writing import SHIELDS_ACTION
from rules.names import key, listed
from rules.schema import Position, Single, record_of
from rules.values import LINE, PROSE, OneOf, Spec, Whole, YesNo

MOST_CREATURES = 2000
SPELLS = {
    "folk_spells": ("common_magic", terms.COMMON_SPELL),
    "theism_spells": ("divine_spells", terms.DIVINE_SPELL),
    "sorcery_spells": ("sorcery_spells", terms.SORCERY_SPELL),
}
KEYS = (
    *("name", "notes", "stats", "skills", "attributes", "hit_locations", *SPELLS),
    *("combat_styles", "features", "natural_armor"),
)
# The Legend skills that cast each kind, and the Mythras ones that stand for them.
CASTING = {
    "divine_spells": {"Pact (Its God)": "Devotion", "Lore (Its God)": "Exhort"},
    "sorcery_spells": {
        "Sorcery (Its Grimoire)": "Invocation",
        "Manipulation": "Shaping",
    },
}
PARTS = (
    ("head", "head|cephalo|skull"),
    ("leg", "leg"),
    ("arm", r"\barm"),
    ("limb", "wing|tail|tentacle|fin|claw|pincer|trunk|branch|flipper|sting"),
)
NATURAL = re.compile(
    r"\b(bite|claws?|talons?|horns?|tusks?|tail|sting|kick|hoof|hooves|gore|beak|butt"
    r"|trample|fist|unarmed|tentacles?|mandibles?|pincers?|fangs?)\b",
    re.IGNORECASE,
)
SIZE = OneOf("size", (*terms.SIZES, "C"))
KIND = OneOf("type of weapon", ("1h-melee", "2h-melee", "ranged", "shield"))
COUNT = Whole(0, 999)
FOOT = 0.3048


def recognises(raw: Any) -> bool:
    first = raw[0] if isinstance(raw, list) and raw else raw
    if not isinstance(first, dict):
        return False
    keys = {key(name[:30]) for name in first}
    return "format" not in keys and bool(
        keys & {"stats", "hitlocations", "combatstyles"}
    )


class _Object:
    """A JSON object, whose keys may be in any letter case."""

    def __init__(self, raw: Any) -> None:
        if not isinstance(raw, dict):
            raise Unreadable("An object with keys belongs here.")
        self.raw = raw
        self.by_key = {key(name[:200]): value for name, value in raw.items()}

    def value(self, name: str, spec: Spec, default: Any = None) -> Any:
        raw = self.by_key.get(key(name))
        if raw is None or (isinstance(raw, str) and raw.strip() in ("", "-")):
            return default
        with inside(name):
            return Single(spec).tidy(raw)

    def need(self, name: str, spec: Spec) -> Any:
        if (value := self.value(name, spec)) is None:
            raise Missing(name)
        return value

    def items(self, name: str) -> list[Any]:
        raw = self.by_key.get(key(name)) or []
        if not isinstance(raw, list) or len(raw) > 500:
            raise Unreadable("A list of at most 500 belongs here.", (name,))
        return raw

    def objects(self, name: str) -> Iterator[tuple[Any, "_Object"]]:
        """Each with what puts its place on an error."""
        for index, raw in enumerate(self.items(name)):
            position = Position(index)
            position.name = str(raw.get("name") or "") if isinstance(raw, dict) else ""
            with inside(name, position):
                found = _Object(raw)
            yield inside(name, position), found

    def pairs(self, name: str) -> Iterator[tuple[str, int]]:
        for _, found in self.objects(name):
            for label in found.raw:
                with inside(name):
                    value = found.value(label, Whole(-999, 9999))
                    text = LINE.read(label).removesuffix(":").strip()
                if value is not None and text:
                    yield text, value

    def texts(self, name: str) -> list[str]:
        with inside(name):
            texts = [Single(PROSE).tidy(raw) for raw in self.items(name) if raw]
        return [" ".join(text.split()) for text in texts if text]


class _Reader:
    def __init__(self, raw: Any, book: LegendBook) -> None:
        self.given, self.names = _Object(raw), Names(book)
        self.creature: dict[str, Any] = {"kind": "From Mythras", "skills": {}}
        self.kept: list[str] = []  # for the notes

    def read(self) -> dict[str, Any]:
        name = self.given.need("name", LINE)
        self._stats()
        self._skills()
        with inside("attributes"):
            self._attributes(_Object(self.given.by_key.get("attributes") or {}))
        self._locations()
        self._styles()
        self._spells()
        self._features()
        self._rest()
        try:
            creature = record_of(Creature).tidy(self.creature, self.names)
        except Unreadable as error:
            theirs = {"locations": "hit_locations", "attacks": "combat_styles"}
            error.path = (
                theirs.get(str(error.path[0]), error.path[0]),
                *error.path[1:],
            )
            raise
        notes = [self.given.value("notes", PROSE, ""), *self.kept]
        text = "\n".join(filter(None, notes))[: PROSE.longest]
        return {"name": name, "creature": creature, "notes": text}

    def _keep(self, label: str, things: list[str]) -> None:
        if things:
            self.kept.append(f"{label}: {', '.join(things)}")

    def _stats(self) -> None:
        scores, others = {}, []
        for name, score in self.given.pairs("stats"):
            name = "INT" if name.upper() == "INS" else name.upper()
            if name not in terms.CHARACTERISTICS:
                others.append(f"{name} {score}")
            elif score > 0:
                with inside("stats", name):
                    scores[name] = COUNT.read(str(score))
        self.creature["characteristics"] = scores
        self._keep("Other characteristics", others)

    def _skills(self) -> None:
        renamed = {key(theirs): ours for theirs, ours in SKILLS.items()}
        seen = set()
        for name, value in self.given.pairs("skills"):
            name = renamed.get(key(name), name)
            try:
                name = AnySkill().read(name, self.names)
            except Unreadable:  # It is theirs, and only looks like one of ours.
                name = f"{name[:150]} (in Mythras)"
            if key(name) not in seen:
                seen.add(key(name))
                self.creature["skills"][name] = max(0, value)

    def _attributes(self, given: _Object) -> None:
        creature = self.creature
        if (actions := given.value("action_points", Whole(0, 20))) is not None:
            creature["combat_actions"] = max(1, actions)
        creature["magic_points"] = given.value("magic_points", Whole(0, 9999))
        creature["damage_modifier"] = given.value("damage_modifier", DamageModifier())
        if rank := given.value("strike_rank", LINE):
            with inside("strike_rank"):
                creature["strike_rank"] = Whole(-999, 999).read(rank.partition("(")[0])
        if movement := given.value("movement", LINE):
            self._movement(movement)

    def _movement(self, text: str) -> None:
        def metres(found: re.Match[str]) -> int:
            return round(float(found[1]) * (FOOT if found[2] else 1))

        number = r"(\d{1,4}(?:\.\d+)?) ?(?:m\b)?('|’|ft|feet)?"
        if walking := re.match(number, text):
            self.creature["movement"] = metres(walking)
        if flying := re.search(number + r" ?\(?fl[yi]", text, re.IGNORECASE):
            self.creature["flies"] = metres(flying)
        if not re.fullmatch(rf"{number}( \(\d+ flying\))?", text):
            self._keep("Movement", [text])

    def _locations(self) -> None:
        locations: list[dict[str, Any]] = []
        for place, given in self.given.objects("hit_locations"):
            with place:
                name = given.need("name", LINE)[:180]
                parts = [p for p, words in PARTS if re.search(words, name.lower())]
                twins = sum(key(name) == key(other["base"]) for other in locations)
                locations.append(
                    {
                        "base": name,
                        "name": f"{name} {twins + 1}" if twins else name,
                        "d20": given.need("range", D20Range()),
                        "part": [*parts, "body"][0],
                        "hit_points": given.value("hp", COUNT) or None,
                        "armour": given.value("ap", COUNT, 0),
                    }
                )
        for location in locations:
            del location["base"]
        self.creature["locations"] = locations

    def _styles(self) -> None:
        attacks: dict[tuple[str, bool], dict[str, Any]] = {}
        skills, best = self.creature["skills"], None
        for place, style in self.given.objects("combat_styles"):
            with place:
                value = style.need("value", Whole(0, 9999))
                best = max(value, best or 0)
                if known := self.names.book.shelves["styles"].find(
                    style.value("name", LINE, "")
                ):
                    skills.setdefault(known.name, value)
                for inner, weapon in style.objects("weapons"):
                    with inner:
                        attack = self._weapon(weapon) | {"skill": value}
                    mark = (key(attack["name"]), attack["ranged"])
                    if value > attacks.get(mark, {"skill": -1})["skill"]:
                        attacks[mark] = attack
        for (name, ranged), attack in attacks.items():
            if ranged and (name, False) in attacks:
                attack["name"] += ", thrown"
        if not attacks and best is not None:
            skills.setdefault("Unarmed", best)
        self.creature["attacks"] = list(attacks.values())

    def _weapon(self, given: _Object) -> dict[str, Any]:
        name, kind = given.need("name", LINE)[:180], given.value(
            "type", KIND, "1h-melee"
        )
        hit_points, damage = given.value("hp", COUNT, 0), given.value(
            "damage", LINE, "0"
        )
        natural = kind != "shield" and (not hit_points or bool(NATURAL.search(name)))
        has_arms = any(place["part"] == "arm" for place in self.creature["locations"])
        with inside("damage"):
            damage = "" if damage == "0" else parse(damage).text
        ranges = re.findall(r"\d{1,5}(?:\.5)?", given.value("range", LINE, ""))
        attack = {
            "name": name,
            "damage": damage,
            "size": given.value("size", SIZE, "").replace("C", "E"),
            "reach": ""
            if kind == "ranged"
            else given.value("reach", OneOf("reach", terms.REACHES), ""),
            "natural": natural,
            "ranged": kind == "ranged",
            "shield": kind == "shield",
            "range": ranges[:2][-1] if ranges and kind == "ranged" else "",
            "no_damage_modifier": not given.value("add_damage_modifier", YesNo(), True),
            "ap": None if natural else given.value("ap", COUNT),
            "hp": None if natural else hit_points or None,
        }
        if has_arms and not natural and kind != "ranged":
            attack["hands"] = 2 if kind == "2h-melee" else 1
        return attack | self._effects(name, given.value("effects", PROSE, ""))

    def _effects(self, weapon: str, text: str) -> dict[str, Any]:
        found: dict[str, Any] = {"manoeuvres": []}
        others = []
        for effect in filter(None, map(str.strip, re.split("[,;\n]", text))):
            label, _, value = effect.partition(":")
            if value and label.lower() in OWN_EFFECTS:
                found[label.lower()] = value
            elif entry := self.names.book.shelves["manoeuvres"].find(
                "Bash Opponent" if key(effect) == "bash" else effect
            ):
                found["manoeuvres"].append(entry.name)
            else:
                others.append(effect)
        self._keep(f"Effects of {weapon}", others)
        return found

    def _spells(self) -> None:
        creature, others = self.creature, []
        for theirs, (ours, ref) in SPELLS.items():
            known = {}
            for text in self.given.texts(theirs):
                name = re.sub(r" \d\d?$", "", text)
                size = text[len(name) :]
                entry = self.names.book.shelves[ref.shelves[0]].base(name[:200])
                entry = entry or self.names.book.shelves[ref.shelves[0]].find(
                    name[:200]
                )
                if entry is None:
                    others.append(text)
                    continue
                with suppress(Unreadable):
                    name = ref.read(name, self.names)
                    known[name] = int(size or 0) or getattr(entry, "magnitude", 1)
            creature[ours] = known if ours == "common_magic" else list(known)
            for skill, stand_in in CASTING.get(ours, {}).items() if known else ():
                if stand_in in creature["skills"]:
                    creature["skills"].setdefault(skill, creature["skills"][stand_in])
        self._keep("Spells that Legend lacks", others)

    def _features(self) -> None:
        others, derived = [], False
        for text in self.given.texts("features"):
            label, _, value = text.removeprefix(OWN_FEATURE).partition(": ")
            if text.startswith(OWN_FEATURE) and label in OWN_KEYS:
                self.creature[label] = (
                    value.split(", ") if label == "abilities" else value
                )
            elif text == SHIELDS_ACTION:
                derived = True
            else:
                others.append(text)
        if derived:
            self.creature.pop("combat_actions", None)
        self._keep("Features", others)

    def _rest(self) -> None:
        wanted = set(map(key, KEYS))
        for name, value in self.given.raw.items():
            if key(name[:200]) not in wanted and value and value != "None":
                things = value if isinstance(value, list) else [value]
                self._keep(
                    _plain(name).replace("_", " ").capitalize(), [*map(_plain, things)]
                )


def _plain(value: Any) -> str:
    if isinstance(value, dict) and "name" in value:
        value = value["name"]
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() else " " for c in text[:2000])


def read(raw: Any, book: LegendBook) -> Iterator[tuple[dict[str, Any], str]]:
    """Each creature's keys, and a word on what has gone into its notes."""
    creatures = raw if isinstance(raw, list) else [raw]
    if len(creatures) > MOST_CREATURES:
        raise Unreadable(f"A file holds {MOST_CREATURES:,} creatures at most.")
    for index, each in enumerate(creatures):
        position = Position(index)
        position.name = str(each.get("name") or "") if isinstance(each, dict) else ""
        with inside(position):
            reader = _Reader(each, book)
            data = reader.read()
        labels = listed(dict.fromkeys(line.partition(":")[0] for line in reader.kept))
        remark = f"Legend has no place for these, so they are in its notes: {labels}."
        yield data, remark if labels else ""
