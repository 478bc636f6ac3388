"""The combat reference on the printed sheet's second page."""

from characters.printing.canvas import WIDTH
from characters.printing.panels import HEADING, Pages, heading
from rules.legend.book import LegendBook

LINES = 10  # of the page's ruled lines that it takes
STEP = 2.85  # print.css's line height for tiny text
EXCHANGE = (
    ("Order", "1D10 + Strike Rank. One Combat Action a turn, round and"),
    ("", "round. A parry or an evade costs one too."),
    ("Exchange", "Both roll. Each level of success over the other's wins a"),
    ("", "manoeuvre, chosen before damage and location."),
    ("Parry", "An equal or greater Size stops it all, one Size less stops"),
    ("", "half, and two less nothing. Only shields parry missiles."),
    ("Evade", "An opposed test. You cannot attack on your next turn."),
    ("Damage", "Weapon + Damage Modifier, less parry, less armour."),
    ("Serious", "At 0 Hit Points: no attacks for 1D3 actions. Resilience"),
    ("", "against the attack, or lose the limb's use, or pass out."),
    ("Major", "At minus the full Hit Points: you are down and dying."),
    ("", "Resilience against the attack, or pass out (a limb), or die."),
    ("Hero Point", "Roll again, gain a last action, or make a Major Wound Serious."),
)


def combat_reference(pages: Pages, book: LegendBook, y: float) -> float:
    """Returns where it ends."""
    canvas, top = pages.canvas, y + HEADING + 1
    heading(canvas, 0, y, WIDTH, "A fight, at a glance")
    key = "A for the attacker, D for the defender. * takes a critical, + a fit weapon"
    canvas.text(0, y + 1, WIDTH, [key], "label right")
    canvas.text(0, top, 13, [label for label, _ in EXCHANGE], "tiny bold")
    canvas.text(13, top, 65, [text for _, text in EXCHANGE], "tiny")
    lines = []
    for name, each in book.manoeuvres.items():
        marks = {"A": each.offensive, "D": each.defensive}
        marks |= {"*": each.critical, "+": each.weapon}
        who = "".join(mark for mark, applies in marks.items() if applies)
        lines.append(f"{name} ({who}): {each.brief.lower()}".replace("1d3", "1D3"))
    half = (len(lines) + 1) // 2
    canvas.text(76, top, 54, lines[:half], "tiny")
    canvas.text(130, top, 56, lines[half:], "tiny")
    return top + STEP * max(half, len(EXCHANGE)) + 2
