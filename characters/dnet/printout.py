"""The printed DragonNet sheet, on one page."""
from characters.printing.canvas import LINE, WIDTH, Canvas
from characters.printing.panels import (
    GAP,
    HEADING,
    Column,
    Pages,
    Row,
    about_line,
    heading,
    paragraphs,
    prompts,
    ticks,
    ticks_that_fit,
)
from rules.dnet import odds
from rules.dnet.sheet import DragonSheet
from rules.names import split

HALF = (WIDTH - GAP) / 2
SKILL_LINES = 27
SKILLS = (
    Column(""),
    Column("Talent", 12, "small", "centre"),
    Column("Level", 11, "", "centre"),
    Column("Total", 11, "bold", "centre"),
)
WEAPONS = (
    Column(""),
    Column("Total", 13, "bold", "centre"),
    Column("Damage", 13, "bold", "centre"),
)
TEXT = (Column(""),)
TOTALS = (0, 3, 6, 9, 12)
CREDIT = (
    "Made with Muster. An unofficial sheet for DragonNet RPG Lite, by Geir Atle"
    " Hegsvold."
)


def html(sheet: DragonSheet, portrait: bytes | None, blank: bool = False) -> str:
    pages = Pages()
    _head(pages, sheet, portrait, blank)
    _lists(pages, sheet)
    _injury_and_odds(pages, sheet)
    return pages.html()


def _head(
    pages: Pages, sheet: DragonSheet, portrait: bytes | None, blank: bool
) -> None:
    about = about_line(
        [sheet.headline(), sheet.character.concept, *sheet.at_work()[:12]],
        bool(sheet.problems),
    )
    limits = [
        sheet.attributes[name]
        for name in ("unconscious", "death", "experience_points_left")
    ]
    rows = [
        [(figure.name, "" if blank else str(figure)) for figure in figures]
        for figures in (
            sheet.talents.values(),
            [*sheet.combat.values(), sheet.resistance, *limits],
        )
    ]
    name, about = (
        ("", prompts("Species", "Culture", "Careers", "Player"))
        if blank
        else (sheet.title, about)
    )
    pages.head(name, about, "DragonNet Lite", rows, portrait, _spines)


def _spines(canvas: Canvas, y: float, width: float) -> None:
    """A dragon's back, which tapers to the barb of its tail."""
    count = int((width - 6) / 3)
    heights = (1.9 - 1.4 * number / count for number in range(count))
    ridge = "".join(f"l2.6 {-up:.2f}l.4 {up:.2f}" for up in heights)
    barb = f"H{width - 4}l-1 -1.3l5 1.5l-5 1.5l1 -1.3H0z"
    canvas.path("ink", f"M0 {y + .4}{ridge}{barb}")


def _lists(pages: Pages, sheet: DragonSheet) -> None:
    skills: list[Row] = []
    for name, level in sheet.skill_values().items():
        (skill, specialty), total = split(name), sheet.total(name)
        label = f"– {specialty}" if specialty and sheet.level(skill) else name
        skills.append([label, total.parts[0][0], str(level), str(total)])
    bottom = pages.table(
        0, 0, HALF, "Skills and specialties", SKILLS, skills, SKILL_LINES
    )
    weapons = [[a.weapon.name, str(a.total), str(a.damage)] for a in sheet.attacks]
    x = HALF + GAP
    pages.table(x, 0, HALF, "Weapons", WEAPONS, weapons, 5)
    pages.table(
        x,
        7 * LINE,
        HALF,
        "Gear",
        TEXT,
        [[text] for text in sheet.belongings()],
        10,
    )
    traits: list[Row] = [[f"{name}: {text}"] for name, text in sheet.traits().items()]
    notes = traits + paragraphs(sheet.character.notes)
    pages.table(x, 19 * LINE, HALF, "Notes", TEXT, notes, SKILL_LINES - 19)
    pages.end_strip(bottom)


def _injury_and_odds(pages: Pages, sheet: DragonSheet) -> None:
    canvas, play = pages.canvas, sheet.character.play
    heading(canvas, 0, 0, WIDTH, "Injury and fatigue")
    canvas.text(HALF, 1.2, HALF + GAP, [", ".join(sheet.hurts())], "label right")
    canvas.text(0, HEADING + 0.5, 15, ["Injury", "Fatigue"])
    boxes = ticks_that_fit(WIDTH - 15) // 5 * 5
    for row, marked in enumerate((play.injury, play.fatigue)):
        ticks(canvas, 15, HEADING + 1.4 + row * LINE, boxes, marked)

    levels = [
        level for level in sheet.book.difficulties.values() if -5 <= level.td <= 25
    ]
    columns = [
        Column(""),
        *(Column(f"Total {total:+}", 20, "", "centre") for total in TOTALS),
    ]
    rows = [
        [f"{d.name}, TD {d.td}", *(odds.task_percent(total, d.td) for total in TOTALS)]
        for d in levels
    ]
    y = pages.table(
        0, HEADING + 2 * LINE + 3, WIDTH, "Chance of success", columns, rows, len(rows)
    )
    reminder = (
        "Roll d10-d10, rolling each 10 again, and add your total. Reach the TD to"
        " succeed."
    )
    canvas.text(0, y, WIDTH, [f"{reminder} {CREDIT}"], "tiny")
    pages.end_strip(y + 3)
