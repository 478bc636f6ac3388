"""Experience, species, characteristics and age."""

from functools import partial

from characters.controls.items import (
    Body,
    Button,
    Group,
    Input,
    Item,
    Option,
    Row,
    Section,
    cards,
)
from characters.legend.screen import LegendScreen
from characters.legend.widgets import rolls_named
from rules.legend import characteristics as rules
from rules.legend.terms import CHARACTERISTICS, METHODS, TIER
from rules.names import labelled, listed
from rules.values import OneOf, Whole

MEANINGS = {
    "STR": "Strength: lifting, and hitting hard",
    "CON": "Constitution: health and stamina",
    "SIZ": "Size: height and bulk",
    "INT": "Intelligence: wits and learning",
    "POW": "Power: will, luck and magic",
    "DEX": "Dexterity: speed and sure hands",
    "CHA": "Charisma: presence",
}
METHOD_HINTS = {
    "roll": "Take each roll as it falls.",
    "assign": "Roll, then place the results as you like.",
    "points": "Share {} points among the seven.",
    "entered": "Copy in scores that you already have.",
}


def build(screen: LegendScreen) -> list[Section]:
    character, sheet = screen.character, screen.sheet
    chosen = character.characteristics
    methods = [
        Option(m, rules.METHOD_NAMES[m], METHOD_HINTS[m].format(sheet.species.points))
        for m in METHODS
        if m in (character.rules.methods or METHODS) or m == chosen.method
    ]

    def set_method(method: str | None) -> None:
        was = chosen.method
        chosen.method = method or ""
        if method in ("roll", "assign") and was == "points":
            # Bought scores were never rolled. Dice from before them come back.
            rolls = character.rolls
            chosen.scores.clear()
            chosen.scores |= {c: rolls[c].total for c in CHARACTERISTICS if c in rolls}
        if method == "points" and not chosen.scores:
            ranges = {
                name: sheet.species.bought_range(name) for name in CHARACTERISTICS
            }
            even = sheet.species.points // 8
            chosen.scores.update(
                {n: min(max(even, low), high) for n, (low, high) in ranges.items()}
            )

    method = screen.field(
        "cards",
        "characteristics.method",
        "Method",
        OneOf("method", METHODS),
        chosen.method,
        set_method,
        options=methods,
        bare=True,
    )
    sections = [Section("How will you set your characteristics?", [method])]
    if len(screen.book.species) > 1:
        species = screen.attribute(
            character,
            "species",
            kind="cards",
            bare=True,
            options=cards(screen.book.species.values()),
        )
        sections.insert(0, Section("Species", [species]))
    if chosen.method or chosen.scores:
        sections.append(_scores(screen))
    sections.append(
        Section(
            "Experience and age", [_tier(screen), *_extra_points(screen), _age(screen)]
        )
    )
    if sheet.has_scores:
        sections.append(
            Section(
                "What these give you",
                [Body("attributes")],
                "Open a number to see how it is made.",
            )
        )
    return sections


def _scores(screen: LegendScreen) -> Section:
    character, sheet = screen.character, screen.sheet
    chosen = character.characteristics
    rolled = chosen.method in ("roll", "assign")

    def roll(*names: str) -> str:
        verb = "Re-rolled" if any(name in chosen.scores for name in names) else "Rolled"
        for name in names:
            rules.roll_score(character, sheet.species, name, screen.roller)
        return f"{verb} " + ", ".join(f"{name} {chosen.scores[name]}" for name in names)

    items: list[Item] = []
    if rolled:
        label, style = (
            ("Roll all again", "plain")
            if sheet.has_scores
            else ("Roll the dice", "main")
        )
        items.append(
            Group(
                [Button("roll-scores", label, partial(roll, *CHARACTERISTICS), style)]
            )
        )
    for name in CHARACTERISTICS:
        controls: list[Item] = [_score_field(screen, name)]
        score, dice = chosen.scores.get(name), character.rolls.get(name)
        if rolled and character.rules.reroll_low and score and score <= rules.LOW_ROLL:
            controls.append(
                Button(f"reroll:{name}", "Re-roll", partial(roll, name), about=name)
            )
        faces = (
            f". Your {sheet.species.dice_for(name).text} showed"
            f" {listed(map(str, dice.faces))}."
            if rolled and dice and dice.faces
            else ""
        )
        total = sheet.scores[name]
        items.append(
            Row(
                name,
                controls,
                MEANINGS[name] + faces,
                f"→ {total}" if total != (score or 0) else "",
            )
        )
    if chosen.move.points or (rolled and character.rules.move_points):
        move = [
            screen.attribute(
                chosen.move,
                "points",
                "move.points",
                label="Points to move",
                bounds=(0, rules.MOST_MOVED),
            ),
            screen.attribute(chosen.move, "source", "move.source", label="From"),
            screen.attribute(chosen.move, "target", "move.target", label="To"),
        ]
        items.append(Row("Move points", [Group(move)], where="characteristics.move"))
    if not screen.table.campaign_url:
        keys = ["reroll_low", "move_points"] if rolled else []
        if chosen.method == "points":
            keys = ["buy_to_21"]
        toggles = [
            screen.attribute(character.rules, key, f"rules.{key}") for key in keys
        ]
        items.append(Group(toggles, "If your GM allows") if toggles else None)
    hint = {
        "roll": "Roll here, or type what your own dice gave.",
        "assign": (
            "Choose a result for a characteristic, and the two change places. You can"
            " type your own dice instead of rolling."
        ),
    }.get(chosen.method, "")
    return Section("Characteristics", items, hint, "characteristics.scores")


def _score_field(screen: LegendScreen, name: str) -> Input:
    character, species = screen.character, screen.sheet.species
    scores, where = character.characteristics.scores, f"characteristics.scores.{name}"
    pool = [c for c in CHARACTERISTICS if species.dice_for(c) == species.dice_for(name)]
    if character.characteristics.method == "assign" and all(
        c in character.rolls and c in scores for c in pool
    ):
        placed = screen.scratch.setdefault("placed", set())

        def take(score: int | None) -> None:
            holders = [c for c in pool if scores[c] == score]
            if holders and scores[name] != score:
                rules.swap_scores(
                    character, name, min(holders, key=placed.__contains__)
                )
            placed.add(name)

        results = [
            Option(str(s), str(s))
            for s in sorted({scores[c] for c in pool}, reverse=True)
        ]
        return screen.field(
            "select",
            where,
            name,
            Whole(0, 999),
            scores[name],
            take,
            options=results,
            bare=True,
        )

    def write(score: int | None) -> None:
        character.rolls.pop(name, None)
        scores.pop(name, None)
        scores.update({} if score is None else {name: score})

    low, high = rules.allowed_range(screen.sheet, name)
    return screen.field(
        "number",
        where,
        name,
        Whole(0, 999),
        scores.get(name),
        write,
        bare=True,
        bounds=(low, high),
    )


def _tier(screen: LegendScreen) -> Input:
    character, tier = screen.character, screen.sheet.tier
    offered = [
        Option(name, labelled(name))
        for name in screen.book.tiers
        if character.rules.tier in ("", name) or name == tier.name
    ]
    hint = " · ".join(f"{label} {text}" for label, text in tier.facts() if text)
    write = partial(setattr, character, "tier")
    return screen.field(
        "chips",
        "tier",
        "Experience",
        TIER,
        tier.name,
        lambda name: write(name or ""),
        options=offered,
        hint=hint,
    )


def _extra_points(screen: LegendScreen) -> list[Item]:
    extra = screen.character.characteristics.extra
    if not (screen.sheet.tier.extra or extra):
        return []
    where = "characteristics.extra"
    fields = [
        screen.number_in(
            extra, c, f"{where}.{c}", f"Extra {c}", Whole(0, 99), bare=False
        )
        for c in CHARACTERISTICS
    ]
    return [*rolls_named(screen, "extra_points"), Row("", [Group(fields)], where=where)]


def _age(screen: LegendScreen) -> Row:
    character, tier = screen.character, screen.sheet.tier

    def roll() -> str:
        rules.roll_age(character, screen.roller)
        return f"Rolled an age of {character.age}"

    def write(age: int | None) -> None:
        character.age = age
        character.rolls.pop("age", None)

    age = screen.field(
        "number",
        "age",
        "Age",
        Whole(0, 9999),
        character.age,
        write,
        bare=True,
        bounds=(tier.age, 9999),
    )
    if tier.extra:
        return Row("Age", [age], f"{tier.age} or more")
    return Row("Age", [age, Button("roll-age", "Roll", roll, about="age")], "17 to 20")
