"""What the DragonNet sheet shows beside its numbers."""
from collections.abc import Iterator
from functools import lru_cache

from rules.dnet import odds
from rules.dnet.sheet import DragonSheet
from rules.sheet import Figure

SHOWN_TDS = (0, 5, 10, 15, 20)


@lru_cache(maxsize=512)
def odds_note(total: int) -> str:
    return " · ".join(f"TD {td}: {odds.task_percent(total, td)}" for td in SHOWN_TDS)


def skills(sheet: DragonSheet) -> Iterator[tuple[Figure, str, str]]:
    """Each total, with its note and its level."""
    for name, level in sheet.skill_values().items():
        total = sheet.total(name)
        note = (
            f"Level {level}: {sheet.skills[name].explained()}. {odds_note(total.value)}"
        )
        yield total, note, f"level {level}"


def gear(sheet: DragonSheet) -> tuple[str, ...]:
    return tuple(sheet.belongings())
