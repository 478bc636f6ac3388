"""Which skills a culture or profession offers, and which pick fills what."""

from collections.abc import Iterator

from rules.legend.book import LegendBook
from rules.legend.character import Adventurer
from rules.legend.entries.origins import Choice, Profession, Upbringing
from rules.names import split

COLUMNS = ("common", "styles", "advanced", "magic")
TRADITION_SKILLS = {"divine": "Pact", "sorcery": "Sorcery"}


def traditions(character: Adventurer, profession: Profession) -> list[str]:
    """The profession's kinds of magic that the house rules leave."""
    exists = {
        "divine": character.rules.divine_magic,
        "sorcery": character.rules.sorcery,
    }
    return [tradition for tradition in profession.magic if exists[tradition]]


def has_its_magic(character: Adventurer, profession: Profession) -> bool:
    """False if the house rules take away all the magic that the profession needs."""
    return not profession.magic or bool(traditions(character, profession))


def choices_of(
    entry: Upbringing, character: Adventurer, book: LegendBook
) -> Iterator[tuple[Choice, tuple[str, ...]]]:
    """Each choice with its options, pools and magic spelt out."""
    for choice in entry.choices:
        yield choice, choice.options or _pool(choice.pool, character, book)
    if isinstance(entry, Profession) and (kinds := traditions(character, entry)):
        options = tuple(TRADITION_SKILLS[kind] for kind in kinds)
        yield Choice(column="magic", options=options), options
        picked = {split(pick)[0] for pick in character.profession.magic}
        if kinds == ["divine"] or (
            "divine" in kinds and picked & {"Pact", "Lore"} and "Sorcery" not in picked
        ):
            yield Choice(column="magic", options=("Lore",)), ("Lore",)


def _pool(pool: str, character: Adventurer, book: LegendBook) -> tuple[str, ...]:
    group = pool.removeprefix("culture").strip() or "any"
    styles = [name for name, style in book.styles.items() if style.belongs_to(group)]
    culture = book.cultures.get(character.culture.name)
    if not culture or not pool.startswith("culture"):
        return tuple(styles)
    own = [
        option
        for choice, options in choices_of(culture, character, book)
        if choice.column == "styles"
        for option in options
        if group == "any" or option in styles
    ]
    return tuple(dict.fromkeys(own or styles))


def fits(pick: str, options: tuple[str, ...], book: LegendBook) -> bool:
    if pick in options:
        return True
    base, subject = split(pick)
    return book.skill(pick).specialised and (
        base in options or (f"{base} (Other)" in options and subject != "Native")
    )


def assign(
    picks: list[str], slots: list[tuple[str, ...]], book: LegendBook
) -> dict[int, int]:
    """Slot -> index of its pick, seating as many picks as can be seated."""
    seated: dict[int, int] = {}

    def seat(index: int, tried: set[int]) -> bool:
        open_to = [
            s for s, options in enumerate(slots) if fits(picks[index], options, book)
        ]
        for slot in sorted(open_to, key=seated.__contains__):
            if slot not in tried:
                tried.add(slot)
                if slot not in seated or seat(seated[slot], tried):
                    seated[slot] = index
                    return True
        return False

    for index, pick in enumerate(picks):
        if pick not in picks[:index] or book.is_open(pick):
            seat(index, set())
    return seated
