"""Does an action of play to stored characters, as one write."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import asdict, evolve

from characters import access
from characters.models import Revision
from characters.storage import snapshots
from characters.storage.drafts import Draft
from rules.actions import Action, Actor, Scene
from rules.dice import Throw
from rules.errors import Refusal
from rules.events import Rolled, Told

MOST_LINES = 60
MOST_OFFERS = 50  # waiting for one character


def _scene(draft: Draft, grant: access.Grant) -> Scene:
    def may_harm(id: str) -> bool:
        owner = draft.other(id).record.owner_id
        return grant.is_gm or owner == draft.record.owner_id

    return Scene(draft.roller, draft.game, lambda id: draft.other(id).sheet, may_harm)


def _as_known_to(reader: Draft, other: Draft) -> str:
    hidden = other.record.hidden and not reader.record.hidden
    return "Someone" if hidden else other.record.name


def _lines(
    draft: Draft, scene: Scene, reader: Actor[Any], lead: Actor[Any]
) -> list[Told]:
    """All of the reader's own events, and what they can see of the others'."""
    lines = []
    for actor, event in scene.events:
        if actor is reader:
            lines.append(draft.game.tell(event))
        elif lead in (actor, reader) and (seen := draft.game.glimpse(event)):
            name = _as_known_to(draft.other(reader.id), draft.other(actor.id))
            lines.append(evolve(seen, text=f"{name} {seen.text}"))
    if len(lines) > MOST_LINES:
        left_out = Told(f"… and {len(lines) - MOST_LINES} more, then")
        lines[MOST_LINES - 10 : -10] = [left_out]
    return lines


def _report(draft: Draft, scene: Scene, lead: Actor[Any]) -> str:
    for actor in dict.fromkeys([lead, *(actor for actor, _ in scene.events)]):
        own, lines = draft.other(actor.id), _lines(draft, scene, actor, lead)
        own.line = ". ".join(line.text for line in lines)
        own.told = [asdict(line) for line in lines]
        own.events = [event for who, event in scene.events if who is actor]
    for id, action, description in scene.offers:
        _offer(draft, id, action, description)
    return draft.line or ""


def _offer(draft: Draft, id: str, action: Action, description: str) -> None:
    target = draft.other(id)
    if target.record.offers.count() >= MOST_OFFERS:
        raise Refusal(
            f"{target.record.name} has {MOST_OFFERS} things to answer already."
        )
    # The line also makes their open page show it.
    target.line = target.line or f"Waiting for an answer: {description}"

    def store() -> None:
        assert draft.entry
        target.record.offers.create(
            cause=draft.entry, description=description, action=action.as_data()
        )

    draft.with_the_write.append(store)


def _note_deed(
    draft: Draft, scene: Scene, action: Action, earlier: dict[str, Any]
) -> None:
    """Keeps what it takes to do the action again with one test rolled anew."""
    lead = scene.actors[draft.record.pk]
    tests = [e for actor, e in scene.events if actor is lead and isinstance(e, Rolled)]
    if not tests or draft.secret:
        return
    test = next((test for test in reversed(tests) if not test.passed), tests[-1])
    if chance := draft.game.second_chance(lead.sheet, test):
        origins = {id: draft.other(id).record.revision + 1 for id in scene.actors}
        draft.deed = {
            "action": action.as_data(),
            "throws": draft.roller.throws,
            "die": test.die,
            "label": chance[0],
            "prices": [*earlier.get("prices", []), chance[1].as_data()],
            "origins": origins | earlier.get("origins", {}),
        }


def perform(draft: Draft, grant: access.Grant, action: Action) -> str:
    scene = _scene(draft, grant)
    lead = scene.enter(draft.record.pk, draft.sheet)
    action.apply(lead)
    _note_deed(draft, scene, action, {})
    return _report(draft, scene, lead)


def perform_for_each(draft: Draft, actions: Mapping[str, Sequence[Action]]) -> str:
    """Each character's own actions, by id. The first is the draft's."""
    for id, own_actions in actions.items():
        own = draft.other(id)
        scene = Scene(own.roller, own.game)
        actor = scene.enter(id, own.sheet)
        for action in own_actions:
            action.apply(actor)
        _report(own, scene, actor)
    return draft.line or ""


def second_chance(entry: Revision | None) -> str:
    """The label of the button that rolls again, if that may be done."""
    return entry.deed["label"] if entry and entry.deed else ""


def _rewind(draft: Draft, entry: Revision) -> None:
    """Takes each sheet that the action changed back to before its first try."""
    assert entry.deed
    lines = Revision.objects.filter(action=entry.action).exclude(pk=entry.pk)
    for line in [entry, *(lines.defer("before") if entry.action else ())]:
        own = draft.other(line.character_id)
        if own.record.revision != line.number:
            raise Refusal("Something has happened since, so that roll stands.")
        origin = entry.deed["origins"].get(line.character_id, line.number)
        own.replace(snapshots.before(own.record, origin))
        own.line = f"{_as_known_to(own, draft)} rolled again"
    draft.with_the_write.append(lambda: entry.offers.all().delete())


def again(draft: Draft, grant: access.Grant, number: int) -> str:
    """Does an action again with one test rolled anew. Every other die stands."""
    entry = draft.record.history.filter(number=number, deed__isnull=False).first()
    if entry is None or not entry.deed:
        raise Refusal("That roll cannot be made again.")
    deed, roller = entry.deed, draft.roller
    _rewind(draft, entry)
    roller.standing = [Throw(*throw) for throw in deed["throws"]]
    roller.standing[deed["die"]] = roller.standing[deed["die"]]._replace(faces=[])
    scene, action = _scene(draft, grant), Action.from_data(deed["action"])
    lead = scene.enter(draft.record.pk, draft.sheet)
    for price in deed["prices"]:
        Action.from_data(price).apply(lead)
    action.apply(lead)
    _note_deed(draft, scene, action, deed)
    return _report(draft, scene, lead)


def answer(draft: Draft, grant: access.Grant, id: str, allowed: bool) -> str:
    """Lets what a fellow player offered happen, or turns it down."""
    offer = draft.record.offers.filter(pk=id[:24].replace("\x00", "")).first()
    if offer is None:
        raise Refusal("That has been answered or taken back already.")
    draft.with_the_write.append(draft.record.offers.filter(pk=offer.pk).delete)
    if not allowed:
        return f"Declined: {offer.description}"
    return perform(draft, grant, Action.from_data(offer.action))
