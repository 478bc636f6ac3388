"""Play: an action is a small value, and doing it gives events.

    action + characters + dice ──► rules ──► events, and the characters changed
"""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from attrs import Factory, define

from rules.dice import Roller
from rules.errors import Refusal
from rules.events import Event, Offered
from rules.schema import build, plain
from rules.sheet import Sheet

S = TypeVar("S", bound=Sheet)
A = TypeVar("A", bound="Actor[Any]")


class Action:
    """Subclasses are frozen attrs classes, whose fields name all that they act on."""

    __slots__ = ()
    kinds: ClassVar[dict[str, type["Action"]]] = {}

    def __init_subclass__(cls) -> None:
        Action.kinds[cls.stored_name()] = cls

    @classmethod
    def stored_name(cls) -> str:
        """Its game and its name."""
        return f"{cls.__module__.split('.')[1]}.{cls.__name__}"

    def apply(self, who: Any) -> None:
        """Changes characters and notes what happens, or raises `Refusal`. Each game
        names its own kind of `Actor` here."""
        raise NotImplementedError

    def danger(self, sheet: Any) -> str:
        """Why someone should think again before doing this, if they should."""
        return ""

    def as_data(self) -> dict[str, Any]:
        return {"kind": self.stored_name(), "fields": plain(self)}

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Action":
        return build(data["fields"], Action.kinds[data["kind"]])


def _nobody(id: str) -> Sheet:
    raise Refusal("There is nobody else here.")


class Rulebook(Protocol):
    """What a scene needs of its game."""

    def derive(self, character: Any) -> Sheet:
        ...

    def actor(self, scene: "Scene", id: str, sheet: Any) -> "Actor[Any]":
        ...


@define
class Scene:
    """One action's dice, the characters that it reaches, and all that comes of it."""

    roller: Roller
    game: Rulebook
    find: Callable[[str], Sheet] = _nobody  # another character, by id
    may_harm: Callable[[str], bool] = lambda id: True
    telling: bool = True  # False if nobody will read the events
    actors: dict[str, "Actor[Any]"] = Factory(dict)
    events: list[tuple["Actor[Any]", Event]] = Factory(list)
    offers: list[tuple[str, Action, str]] = Factory(list)  # for whom, what, in words

    def enter(self, id: str, sheet: Sheet) -> "Actor[Any]":
        actor = self.actors[id] = self.game.actor(self, id, sheet)
        return actor


class Actor(Generic[S]):
    """A character in a scene. Its sheet is never stale: a rule changes the character
    and then notes an event, after which the sheet is derived again if it is wanted."""

    def __init__(self, scene: Scene, id: str, character: Any, sheet: S | None) -> None:
        self.scene, self.id, self.roller = scene, id, scene.roller
        self.telling = scene.telling
        self.name = character.name or "Unnamed"
        self.character = character
        self._sheet = sheet

    @property
    def sheet(self) -> S:
        if self._sheet is None:
            self._sheet = cast(S, self.scene.game.derive(self.character))
        return self._sheet

    def note(self, event: Event) -> None:
        if self.telling:
            self.scene.events.append((self, event))
        if event.changes_sheet:
            self.changed()

    def changed(self) -> None:
        self._sheet = None

    def hurt(self) -> None:
        """Only wounds or conditions have changed. The commonest rules call this, and
        make their event only if someone is `telling`."""
        self.changed()

    def fellow(self: A, id: str) -> A:
        """Another character, or this one for no id."""
        if not id:
            return self
        scene = self.scene
        return cast(A, scene.actors.get(id) or scene.enter(id, scene.find(id)))

    def harm(self, target: "Actor[S]", action: Action, description: str) -> None:
        """Does something harmful to another, or offers it if they must agree first."""
        if target is self or self.scene.may_harm(target.id):
            action.apply(target)
        else:
            self.scene.offers.append((target.id, action, description))
            self.note(Offered(target.name))
