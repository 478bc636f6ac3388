"""Coins. Amounts are whole numbers of Lead Bits, the smallest coin."""

import re
from functools import lru_cache
from typing import Annotated, Any

from attrs import frozen

from rules.errors import Unreadable, quoted
from rules.values import LINE, Resolver, Spec, Whole

COINS = {"GC": 1000, "SP": 50, "CP": 5, "LB": 1}
SP = COINS["SP"]
MOST_SP = 100_000_000
_AMOUNT = re.compile(r"(\d[\d,.' ’]*?) ?(GC|SP|CP|LB)\b,? ?")


def coins(amount: int) -> str:
    """`1,200 SP 3 CP`. Prices are in silver, so gold is read but never written."""
    parts, left = [], abs(amount)
    for coin in ("SP", "CP", "LB"):
        count, left = divmod(left, COINS[coin])
        if count:
            parts.append(f"{count:,} {coin}")
    return ("-" if amount < 0 else "") + (" ".join(parts) or "0 SP")


@lru_cache(maxsize=1024)
def lead_bits(text: str) -> int:
    """Reads `3 GC 5 SP`, or a bare number of Silver Pieces."""
    written = LINE.read(text).upper()
    sign = -1 if written[:1] in ("-", "−", "–") else 1
    written = written.removeprefix(written[0] if sign < 0 else "+").strip()
    if not re.search("[A-Z]", written):
        written += " SP"
    if _AMOUNT.sub("", written):
        raise Unreadable(f"{quoted(text)} is not money. Write it like 12 SP 5 CP.")
    count = Whole(0, MOST_SP * SP)
    total = sum(count.read(n) * COINS[coin] for n, coin in _AMOUNT.findall(written))
    if total > MOST_SP * SP:
        raise Unreadable(f"{quoted(text)} is over the limit of {MOST_SP:,} SP.")
    return int(sign * total)


@frozen
class Money(Spec):
    """An amount in a file or form, tidied to text that names its coins."""

    signed: bool = False

    def read(self, text: str, names: Resolver | None = None) -> Any:
        amount = lead_bits(text)
        if amount < 0 and not self.signed:
            raise Unreadable("An amount of money cannot be negative.")
        return coins(amount)


Price = Annotated[str, Money()]
