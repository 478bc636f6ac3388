"""What the DragonNet sheet shows beside its numbers."""
from functools import lru_cache

from rules.chances import percent
from rules.dnet import odds

SHOWN_TDS = (0, 5, 10, 15, 20)


@lru_cache(maxsize=512)
def odds_note(total: int) -> str:
    return " · ".join(f"TD {td}: {percent(odds.task(total, td))}" for td in SHOWN_TDS)
