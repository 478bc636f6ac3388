"""Culture and profession, with their picks."""

from functools import partial

from characters.controls.items import (
    Button,
    Input,
    Item,
    Option,
    Row,
    Section,
    cards,
    options,
)
from characters.controls.screen import set_at
from characters.legend.screen import LegendScreen
from rules.legend import picks
from rules.legend.entries.origins import NUMBERS
from rules.legend.experience import NOUNS, wanted
from rules.legend.holdings import Offer
from rules.legend.terms import SKILL
from rules.names import join, key, labelled, split


def culture(screen: LegendScreen) -> list[Section]:
    allowed = screen.character.rules.cultures
    offered = [name for name in screen.book.cultures if not allowed or name in allowed]
    return _sections(screen, "culture", offered, "Where did you grow up?")


def profession(screen: LegendScreen) -> list[Section]:
    character, book = screen.character, screen.book
    allowed, people = character.rules.professions, character.culture.name
    offered = [
        name
        for name, trade in sorted(book.professions.items())
        if (not allowed or name in allowed)
        and (not people or book.admits(trade, people))
        and picks.has_its_magic(character, trade)
    ]
    return _sections(
        screen,
        "profession",
        offered,
        f"These are open to {people} folk."
        if people
        else "Your culture will narrow this list.",
    )


def _sections(
    screen: LegendScreen, source: str, offered: list[str], hint: str
) -> list[Section]:
    chosen, shelf = getattr(screen.character, source), screen.book.shelves[f"{source}s"]
    names = dict.fromkeys([*offered, chosen.name] if chosen.name else offered)
    field = screen.attribute(
        chosen,
        "name",
        f"{source}.name",
        kind="cards",
        label=labelled(source),
        bare=True,
        options=cards(shelf[name] for name in names),
        jump="picks",
    )
    sifts = f"{len(names)} {source}s" if len(names) > 8 else ""
    sections = [Section(f"Choose a {source}", [field], hint, sifts=sifts)]
    items = [
        item for column in picks.COLUMNS for item in _column(screen, source, column)
    ]
    if items:
        sections.append(
            Section(f"Your picks as a {chosen.name}", items, anchor="picks")
        )
    return sections


def _column(screen: LegendScreen, source: str, column: str) -> list[Item]:
    sheet, where = screen.sheet, f"{source}.{column}"
    made: list[str] = getattr(getattr(screen.character, source), column)
    offers = [
        o for o in sheet.offers if (o.source, o.choice.column) == (source, column)
    ]
    misfits = [pick for s, c, pick in sheet.misfits if (s, c) == (source, column)]
    items: list[Item] = []
    if (
        len(offers) == 1
        and not any(map(screen.book.is_open, offers[0].options))
        and column in ("common", "styles")
    ):
        items.append(_boxes(screen, where, made, offers[0]))
        misfits = [
            pick
            for pick in misfits
            if pick not in offers[0].options or made.count(pick) > 1
        ]
    else:
        for offer in offers:
            names = [f"{where}.{len(items) + n}" for n in range(offer.choice.count)]
            for name, pick in zip(names, screen.seated(names, offer.picks)):
                items.append(_slot(screen, name, made, offer, pick))
        items += [Row("", where=where)] if offers or misfits else []

    def remove(pick: str) -> str:
        del made[len(made) - 1 - made[::-1].index(pick)]
        return f"Removed the pick {pick}"

    for pick in dict.fromkeys(misfits):
        button = Button(
            f"unpick:{where}:{pick}", "Remove", partial(remove, pick), about=pick
        )
        items.append(Row(pick, [button], "Kept from an earlier choice."))
    return items


def _boxes(screen: LegendScreen, where: str, made: list[str], offer: Offer) -> Input:
    count = wanted(offer, screen.sheet)
    ticked = list(dict.fromkeys(pick for pick in made if pick in offer.options))

    def write(chosen: list[str] | str | None) -> None:
        now = chosen if isinstance(chosen, list) else [chosen] if chosen else []
        kept = [pick for pick in made if pick in now or pick not in offer.options]
        made[:] = kept + [pick for pick in now if pick not in kept]

    noun = NOUNS[offer.choice.column] + ("s" if count > 1 else "")
    label = f"{labelled(NUMBERS[count])} {noun}, at +{offer.choice.bonus}"
    if count == 1 and len(ticked) < 2:
        value = ticked[0] if ticked else None
        return screen.field(
            "chips", where, label, SKILL, value, write, options=options(offer.options)
        )
    return screen.field(
        "checks", where, label, SKILL, ticked, write, options=options(offer.options)
    )


def _slot(
    screen: LegendScreen, name: str, made: list[str], offer: Offer, old: str
) -> Input:
    book, character = screen.book, screen.character

    def write(new: str | None) -> None:
        if new and key(new) == key(old):
            character.respell_subject(split(new)[1])
        elif (
            new
            and old
            and split(new)[0] == split(old)[0]
            and _only_source(screen, old)
            and new not in screen.sheet.skills
        ):
            character.rename_skill(old, new)
        else:
            set_at(made, old, new)
        base, god = split(new or "")
        if (
            base == "Pact"
            and god
            and not any(split(p)[0] == "Lore" and split(p)[1] for p in made)
        ):
            set_at(made, "Lore", SKILL.read(join("Lore", god), screen.names))

    choices = [
        Option(split(o)[0], split(o)[0], wants_subject=True)
        if book.is_open(o)
        else Option(o, o)
        for o in offer.options
    ]
    entry = book.skill(old) if old else None
    label = labelled(NOUNS[offer.choice.column])
    if offer.choice.column == "magic":
        label = (
            "The Lore of your god"
            if offer.options == ("Lore",)
            else "Your magic, and its god or grimoire"
        )
    return screen.field(
        "pick",
        name,
        label,
        SKILL,
        old,
        write,
        options=choices,
        blank="Choose…",
        hint=entry.summary if entry else "",
        suggestions=entry.suggestions if entry else (),
    )


def _only_source(screen: LegendScreen, skill: str) -> bool:
    """Whether one pick is all that gives the skill, so that renaming it is safe."""
    character, book = screen.character, screen.book
    entries = (
        book.cultures.get(character.culture.name),
        book.professions.get(character.profession.name),
    )
    granted = any(skill in entry.grants for entry in entries if entry)
    picked = [
        p
        for source in (character.culture, character.profession)
        for p in source.advanced + source.magic
    ]
    return not granted and picked.count(skill) == 1
