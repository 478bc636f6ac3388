"""What happens in a fight in any game, and the log that is made of it."""

from attrs import frozen

from rules.events import Event, Told


class FightEvent(Event):
    __slots__ = ()
    changes_sheet = False


@frozen
class Did(FightEvent):
    """A deed with no figures in it, in words that follow the fighter's name."""

    text: str
    tone: str = ""


@frozen
class Ruled(FightEvent):
    what: str
    is_open: bool = False


@frozen
class Ranked(FightEvent):
    roll: int
    bonus: int


@frozen
class Announced(FightEvent):
    """Of the whole fight, and not of the fighter that it is noted on."""

    text: str
    tone: str


def ruled_state(state: str) -> Ruled:
    return Ruled("has fled" if state == "fled" else f"is {state}", is_open=True)


def tell(event: Event) -> Told | None:
    match event:
        case Did() | Announced():
            return Told(event.text[:1].upper() + event.text[1:], event.tone)
        case Ruled():
            return Told(f"By the GM's ruling: {event.what}", "fiat")
        case Ranked():
            total = event.roll + event.bonus
            return Told(f"Initiative {total}: rolled {event.roll}, {event.bonus:+}")
    return None


def glimpse(event: Event) -> Told | None:
    match event:
        case Did():
            return Told(event.text, event.tone)
        case Announced():
            return tell(event)
        case Ruled(is_open=True):
            return Told(f"{event.what}, by the GM's ruling", "fiat")
    return None


@frozen
class Entry:
    """One line of a fight's log."""

    who: str
    text: str  # for the GM, and for whoever may see the fighter's figures
    seen: str  # for anyone else; empty if they notice nothing
    tone: str = ""
    hidden: bool = False  # It is about a hidden fighter.

    def __str__(self) -> str:
        return f"{self.who}: {self.text}" if self.who else self.text
