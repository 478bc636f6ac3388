"""Skills: from characteristics, culture, profession, free points and Connections."""

from rules.legend import picks
from rules.legend.character import Picks
from rules.legend.entries.origins import NUMBERS, Upbringing
from rules.legend.holdings import Offer
from rules.legend.sheet import LegendSheet
from rules.legend.terms import COMMON_MAGIC
from rules.names import key, split

PRICE_OF_SKILL = 10
REPEAT_BONUS = 10
CONNECTION_BONUS = 10
MOST_CONNECTIONS = 2
NOUNS = {
    "common": "Common skill",
    "styles": "combat style",
    "advanced": "Advanced skill",
    "magic": "magical skill",
}


def apply_own_choices(sheet: LegendSheet) -> None:
    _spend_free_points(sheet)
    sheet.held_at_creation = frozenset(sheet.skills)
    _add_connections(sheet)


def apply_upbringing(sheet: LegendSheet) -> None:
    character, book = sheet.character, sheet.book
    for name, skill in book.skills.items():
        if skill.kind == "common":
            sheet.learn(name)
    if character.rules.common_magic:
        sheet.learn(COMMON_MAGIC)
    culture, profession = character.culture, character.profession
    _bring_up(sheet, "culture", culture, book.cultures.get(culture.name))
    trade = book.professions.get(profession.name)
    if trade and culture.name and not book.admits(trade, culture.name):
        sheet.problem(
            "profession.name",
            f"A {culture.name} cannot be a {trade.name}, so it adds nothing.",
        )
    else:
        sheet.profession = trade
        _bring_up(sheet, "profession", profession, trade)
    for source, name, allowed in (
        ("culture", culture.name, character.rules.cultures),
        ("profession", profession.name, character.rules.professions),
    ):
        if name and allowed and name not in allowed:
            sheet.problem(f"{source}.name", f"The house rules do not allow {name}.")
    if trade and not picks.has_its_magic(character, trade):
        sheet.problem(
            "profession.name", f"The house rules have no {trade.name}'s magic."
        )
    sheet.granted = frozenset(sheet.skills)


def _bring_up(
    sheet: LegendSheet, source: str, chosen: Picks, entry: Upbringing | None
) -> None:
    if entry is None:
        sheet.decide(f"{source}.name", f"Choose a {source}.")
        return
    for name, bonus in entry.bonuses.items():
        sheet.learn(name).add(entry.name, bonus)
    for name, bonus in entry.grants.items():
        _grant(sheet, name, entry.name, bonus)
    choices = list(picks.choices_of(entry, sheet.character, sheet.book))
    for column in picks.COLUMNS:
        offers = [
            Offer(source, c, options, [])
            for c, options in choices
            if c.column == column
        ]
        if offers or getattr(chosen, column):
            _fill(sheet, entry, f"{source}.{column}", getattr(chosen, column), offers)


def _grant(sheet: LegendSheet, name: str, source: str, bonus: int) -> None:
    repeated = name in sheet.skills
    skill = sheet.learn(name).add(source, bonus)
    if repeated and not bonus:
        skill.add(f"{source}, already known", REPEAT_BONUS)


def _fill(
    sheet: LegendSheet,
    entry: Upbringing,
    where: str,
    chosen: list[str],
    offers: list[Offer],
) -> None:
    book = sheet.book
    source, column = where.split(".")
    if column == "magic":  # Sorcery brings Manipulation, listed or not.
        chosen = [pick for pick in chosen if pick != "Manipulation"]
    slots = [offer for offer in offers for _ in range(offer.choice.count)]
    seated = picks.assign(chosen, [offer.options for offer in slots], book)
    for slot, index in sorted(seated.items()):
        pick, offer = chosen[index], slots[slot]
        offer.picks.append(pick)
        if book.is_open(pick):
            sheet.learn(pick)
            sheet.decide(where, f"Give your {split(pick)[0]} skill a subject.")
        else:
            _grant(sheet, pick, entry.name, offer.choice.bonus)
        if column == "magic" and split(pick)[0] == "Sorcery":
            _grant(sheet, "Manipulation", entry.name, 0)
    for index, pick in enumerate(chosen):
        if index in seated.values():
            continue
        sheet.misfits.append((source, column, pick))
        if pick in chosen[:index]:
            reason = "is picked twice"
        elif any(picks.fits(pick, offer.options, book) for offer in offers):
            reason = f"is a pick more than a {entry.name} has"
        else:
            reason = f"is not among a {entry.name}'s {NOUNS[column]}s"
        sheet.problem(where, f"{pick} {reason}, so it adds nothing.")
    for offer in offers:
        if missing := wanted(offer, sheet) - len(offer.picks):
            noun = NOUNS[column] + ("s" if missing > 1 else "")
            more = " more" if offer.picks else ""
            sheet.decide(
                where, f"Pick {NUMBERS[missing]}{more} {noun} for your {source}."
            )
    sheet.offers += offers


def wanted(offer: Offer, sheet: LegendSheet) -> int:
    """How many picks a choice takes: fewer than its count if a pool runs dry."""
    if offer.choice.pool:
        return min(offer.choice.count, len(offer.options))
    return offer.choice.count


def price(sheet: LegendSheet, name: str) -> int:
    """The free points that it takes to buy the skill before any raise it."""
    free = name in sheet.granted or name in sheet.book.styles
    return 0 if free else PRICE_OF_SKILL


def budget(sheet: LegendSheet) -> tuple[int, int | None]:
    """The free points, and the most that one skill may take."""
    rules, tier = sheet.character.rules, sheet.tier
    total = tier.free_points if rules.free_points is None else rules.free_points
    return (
        total,
        (tier.skill_cap or None) if rules.skill_cap is None else rules.skill_cap,
    )


def _spend_free_points(sheet: LegendSheet) -> None:
    total, cap = budget(sheet)
    sheet.skill_cap = cap
    spent = sheet.character.free_points
    for name, points in spent.items():
        if not points:
            continue
        where, cost = f"free_points.{name}", price(sheet, name)
        label = f"Free points, after {cost} to buy it" if cost else "Free points"
        sheet.learn(name).add(label, max(points - cost, 0))
        if points < cost:
            sheet.problem(where, f"{name} costs {cost} free points to buy.")
        if cap is not None and points > cap:
            sheet.problem(where, f"{name} has more than {cap} free points.")
        if cost and sheet.book.is_open(name):
            sheet.decide(where, f"Give your {split(name)[0]} skill a subject.")
    left = sheet.left["Free points"] = total - sum(spent.values())
    # Under a tight cap there may be nowhere left to put the points.
    if left > 0 and cap is not None and cap < PRICE_OF_SKILL:
        room = sum(
            max(0, cap - spent.get(n, 0)) for n in {*sheet.granted, *sheet.book.styles}
        )
        left = min(left, room)
    sheet.budget("free_points", left, "free points")


def _add_connections(sheet: LegendSheet) -> None:
    partners: set[str] = set()
    for index, connection in enumerate(sheet.character.connections):
        where, partner = f"connections.{index}", connection.with_
        if index >= MOST_CONNECTIONS:
            sheet.problem(where, "Only two Connections give a bonus.")
        elif not (partner and connection.skill):
            sheet.decide(where, "A Connection needs another adventurer and a skill.")
        elif key(partner) in partners:
            sheet.problem(where, "Each Connection must be with a different adventurer.")
        elif connection.skill not in sheet.skills:
            sheet.problem(where, f"You do not have {connection.skill} to raise.")
        else:
            skill = sheet.skills[connection.skill]
            skill.add(f"Connection with {partner}", CONNECTION_BONUS)
        partners.add(key(partner))
