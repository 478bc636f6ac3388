"""The printed Legend sheet: play on the first page, the rest on the second."""
import re
from collections.abc import Iterable

from characters.legend import reminders
from characters.printing.canvas import LINE, WIDTH, Canvas, length, wrap
from characters.printing.panels import (
    GAP,
    HEADING,
    Column,
    Pages,
    Row,
    about_line,
    heading,
    lines_needed,
    paragraphs,
    prompts,
)
from rules.legend import d100
from rules.legend.equipment import SMALL_ITEMS_PER_ENC
from rules.legend.holdings import HeldSkill, Place
from rules.legend.sheet import LegendSheet
from rules.names import labelled

THIRD = (WIDTH - 2 * GAP) / 3
HALF = (WIDTH - GAP) / 2
SKILL_LINES = 27
SECOND_PAGE_LINES = 44
SKILLS = (
    Column(""),
    Column("Base", 13, "small"),
    Column("%", 8, "bold", "right"),
    Column("Crit", 7, "small", "right"),
)
ATTACKS = (
    Column(""),
    Column("%", 10, "bold", "centre"),
    Column("Damage", 26, "bold", "centre"),
    Column("Size", 10, "", "centre"),
    Column("Reach", 14, "", "centre"),
    Column("AP/HP", 14, "", "centre"),
    Column("Manoeuvres and notes", 58, "small"),
)
SPELLS = (Column("", 42), Column("Cast", 11, "bold"), Column("", 0, "small"))
TEXT = (Column(""),)
FIGURES = (Column("", 29), Column("", 0, "bold", "right"))
TINY = 6.8  # points
CREDIT = (
    "Made with Muster. An unofficial sheet for Legend, by Mongoose Publishing, under"
    " the Open Game License 1.0a."
)


def html(sheet: LegendSheet, portrait: bytes | None, blank: bool = False) -> str:
    pages = Pages()
    _head(pages, sheet, portrait, blank)
    _skills_and_body(pages, sheet)
    _attacks(pages, sheet)
    _story(pages, sheet, blank, SECOND_PAGE_LINES - _magic(pages, sheet))
    return pages.html()


def _head(
    pages: Pages, sheet: LegendSheet, portrait: bytes | None, blank: bool
) -> None:
    about = about_line(
        [
            sheet.headline(),
            *map(str, sheet.memberships.values()),
            *sheet.at_work()[:12],
        ],
        bool(sheet.problems),
    )
    now, fresh = sheet.now, sheet.attributes
    attributes = {
        "Combat Actions": now["combat_actions"],
        "Strike Rank": now["strike_rank"],
        "Damage Mod.": sheet.damage_modifier,
        "Movement": now["movement"],
        "Magic Points": fresh["magic_points"],
        "Hero Points": fresh["hero_points"],
        "Improvement": fresh.get("improvement_roll_modifier", "–"),
    }
    shown = sheet.shown_scores()
    rows = [
        [(name, str(shown.get(name, "–") or "")) for name in sheet.scores],
        [
            (name, str(value) if sheet.has_scores else "")
            for name, value in attributes.items()
        ],
    ]
    name, about = (
        ("", prompts("Culture", "Profession", "Age", "Player"))
        if blank
        else (sheet.title, about)
    )
    pages.head(
        name,
        " · ".join(filter(None, [about, _counted_in(sheet)])),
        "Legend",
        rows,
        portrait,
        _sword,
    )


def _sword(canvas: Canvas, y: float, width: float) -> None:
    """It lies under the name, with its hilt to the right."""
    guard = width - 15
    blade = f"M0 {y}l7 -1.1H{guard}v2.2H7zM7 {y}H{guard}"
    cross = f"M{guard} {y - 2.4}l1.2 -.6v6l-1.2 -.6z"
    grip = f"M{guard} {y - .7}H{width - 3}l1.5 -1l1.5 1.7l-1.5 1.7l-1.5 -1H{guard}z"
    canvas.path("frame", blade)
    canvas.path("ink", cross + grip)


def _skill_rows(sheet: LegendSheet, skills: Iterable[HeldSkill]) -> list[Row]:
    rows: list[Row] = []
    for skill in skills:
        now = sheet.chance(skill).value
        figures = [str(now), f"{d100.bands(now)[0]:02}"] if sheet.has_scores else []
        rows.append(
            [skill.name, sheet.book.formulas.get(skill.entry.name, ""), *figures]
        )
    return rows


def _counted_in(sheet: LegendSheet) -> str:
    """What the printed percentages already allow for."""
    parts = [f"{name} {amount}%" for name, amount in sheet.now["skill_modifier"].parts]
    parts += [f"{sheet.halved} (halved)"] if sheet.halved else []
    parts += ["Overloaded -20% on physical skills"] if sheet.overloaded else []
    parts += [
        f"{name} {amount}% in a fight" for name, amount in sheet.in_a_fight.items()
    ]
    return f"Already counted: {', '.join(parts)}" if parts else ""


def _location_row(place: Place, has_scores: bool) -> Row:
    figures = [
        str(place.armour.value or "–"),
        str(place.hit_points),
        str(place.now) if place.damage else "",
    ]
    return [place.name, place.d20.replace("-", "–"), *(figures if has_scores else [])]


def _skills_and_body(pages: Pages, sheet: LegendSheet) -> None:
    common = _skill_rows(sheet, sheet.listed("common"))
    pages.table(0, 0, THIRD - 4, "Common skills", SKILLS, common, SKILL_LINES - 5)
    play, magic = sheet.character.play, sheet.now["magic_points"]
    points = [
        ["Magic Points", str(magic) if play.magic_points_spent else ""],
        [
            "Hero Points",
            str(sheet.attributes["hero_points"]) if play.hero_points else "",
        ],
        ["Improvement Rolls", str(play.improvement_rolls or "")],
    ]
    bottom = pages.table(
        0, (SKILL_LINES - 3) * LINE, THIRD - 4, "Points left", FIGURES, points, 3
    )
    x, width = THIRD, THIRD + 10
    styles = _skill_rows(sheet, sheet.skills_of("style"))
    advanced = _skill_rows(
        sheet, sheet.skills_of("magic") + sheet.skills_of("advanced")
    )
    lines = SKILL_LINES - 2
    for_styles = min(
        max(len(styles) + 1, min(7, lines - len(advanced) - 2)), lines // 2
    )
    pages.table(x, 0, width, "Combat styles", SKILLS, styles, for_styles)
    pages.table(
        x,
        (for_styles + 2) * LINE,
        width,
        "Advanced skills",
        SKILLS,
        advanced,
        lines - for_styles,
    )

    x += width + GAP
    heading(pages.canvas, x, 0, WIDTH - x, "Body")

    columns = (
        Column("", 18),
        Column("D20", 0, "small"),
        *(Column(h, 8, "bold", "centre") for h in ("AP", "HP", "Now")),
    )
    rows = [_location_row(place, sheet.has_scores) for place in sheet.body.values()]
    lines = min(lines_needed(WIDTH - x, columns, rows), SKILL_LINES - 2)
    has_figure = sheet.plan.outlines.keys() == sheet.body.keys() and lines < 13
    top = SKILL_LINES - lines if has_figure else 2
    if has_figure:
        scale = min(0.52, (top * LINE - HEADING - 3) / 150)
        left = x + (WIDTH - x - 100 * scale) / 2
        _figure(pages.canvas, left, HEADING + 1.5, scale, sheet)
    pages.table(x, top * LINE, WIDTH - x, "Location", columns, rows, lines)
    pages.end_strip(bottom)


def _figure(
    canvas: Canvas, x: float, y: float, scale: float, sheet: LegendSheet
) -> None:
    def placed(point: re.Match[str]) -> str:
        return f"{x + int(point[1]) * scale:.1f} {y + int(point[2]) * scale:.1f}"

    for name, shape in sheet.plan.outlines.items():
        place, across, down = sheet.body[name], shape.x, shape.y
        outline = re.sub(r"(\d+) (\d+)", placed, shape.path)
        canvas.path("plate" if place.armour.value else "frame", outline)
        if sheet.has_scores:
            left, top = x + across * scale - 5, y + down * scale - 3.2
            canvas.text(left, top, 10, [str(place.hit_points)], "bold centre")
            canvas.text(
                left,
                top + 3.6,
                10,
                [f"{place.armour} AP" if place.armour.value else ""],
                "tiny centre",
            )


def _attacks(pages: Pages, sheet: LegendSheet) -> None:
    rows = [
        [
            a.name,
            str(sheet.chance(a.skill, fighting=True).value),
            a.damage,
            a.use.size,
            a.use.distance,
            a.sturdiness,
            ", ".join(
                [*a.use.manoeuvres, *([f"Load {a.use.load}"] if a.use.load else [])]
            ),
        ]
        for a in sheet.attacks
        if sheet.has_scores
    ]
    y = pages.table(0, 0, WIDTH, "Attacks", ATTACKS, rows, 8)
    canvas, levels = pages.canvas, sheet.book.fatigue_levels
    heading(canvas, 0, y, WIDTH, "Fatigue")
    each = WIDTH / len(levels)
    for index, (name, level) in enumerate(levels.items()):
        current = name == sheet.character.play.fatigue and index
        canvas.box(
            index * each, y + HEADING + 1.6, 2.8, 2.8, "ink" if current else "frame"
        )
        canvas.text(
            index * each + 4,
            y + HEADING + 0.8,
            each - 4,
            [f"{name} {level.skills}%" if level.skills else name],
        )
    levels_text = " · ".join(
        f"{n} {d.modifier:+}" for n, d in sheet.book.difficulties.items() if d.modifier
    )
    reminder = (
        "01–05 always succeeds and 96–00 always fails. 00 fumbles, and so does 99 under"
        " 100%."
    )
    canvas.text(
        0,
        y + HEADING + 6,
        WIDTH,
        [f"{reminder} Crit is the highest critical roll.", levels_text],
        "tiny",
    )
    pages.end_strip(y + HEADING + 12)


def _magic(pages: Pages, sheet: LegendSheet) -> int:
    """Returns the number of lines that it took."""
    rows = [
        [
            str(spell),
            str(sheet.skills.get(spell.skill, "")),
            f"{labelled(spell.tradition)}."
            f" {spell.entry.summary} {', '.join(spell.entry.traits)}",
        ]
        for spell in sheet.spells
    ]
    rows += [
        [name, "", f"Heroic. {sheet.book.abilities[name].summary}"]
        for name in sheet.abilities
    ]
    rows += [[name, "", text] for name, text in sheet.traits().items()]
    rows += [
        [pact, str(sheet.skills[pact]), f"{points} POW dedicated."]
        for pact, points in sheet.dedicated.items()
    ]
    title = "Spells and abilities"
    room = min(max(lines_needed(WIDTH, SPELLS, rows) + 2, 10), 24)
    pages.end_strip(pages.table(0, 0, WIDTH, title, SPELLS, rows, room), new_page=True)
    return room


def _story(pages: Pages, sheet: LegendSheet, blank: bool, room: int) -> None:
    character = sheet.character
    things = [] if blank else sheet.belongings()
    rows = [
        [str(t), str(t.enc or "")] if t.carried else [f"{t} (not carried)", ""]
        for t in things
    ]
    if small := sheet.small_things // SMALL_ITEMS_PER_ENC:
        rows.append([f"{sheet.small_things} small things", str(small)])
    past = [
        [text]
        for text in [" ".join(sheet.family), *sheet.events, *sheet.people()]
        if text
    ]
    notes = paragraphs(character.description) + paragraphs(character.notes)
    width = HALF - 20
    # The reference takes only room that the character has no use for.
    spare = room - reminders.LINES
    has_reference = len(rows) <= spare and spare >= 8 + lines_needed(
        WIDTH - width - GAP, TEXT, [*past, *notes][:room]
    )
    room = spare if has_reference else room
    figures = [
        ("Purse", "" if blank else sheet.purse),
        ("ENC, of limit", f"{sheet.load}/{sheet.capacity}" if sheet.has_scores else ""),
    ]
    pages.table(
        0,
        0,
        width,
        "Belongings",
        (Column(""), Column("ENC", 9, "", "right")),
        rows,
        room,
    )
    pages.table(0, (room + 2) * LINE, width, "Purse and load", FIGURES, figures, 2)

    x, width = width + GAP, WIDTH - width - GAP
    for_past = min(max(lines_needed(width, TEXT, past) + 1, room // 3), room - 4)
    pages.table(x, 0, width, "Family, background and people", TEXT, past, for_past)
    y = pages.table(
        x,
        (for_past + 2) * LINE,
        width,
        "Description and notes",
        TEXT,
        notes,
        room + 2 - for_past,
    )
    if has_reference:
        y = reminders.combat_reference(pages, sheet.book, y)
    name = wrap(sheet.title, WIDTH - length(f". {CREDIT}", TINY), TINY)[0]
    pages.canvas.text(0, y, WIDTH, [CREDIT if blank else f"{name}. {CREDIT}"], "tiny")
    pages.end_strip(y + 3)
