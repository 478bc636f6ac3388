"""Going back: earlier documents, and undo."""
import json
import zlib
from typing import Any

from characters.models import Character, Revision
from characters.saving import Draft, write
from rules import homebrew
from rules.errors import Refusal


def earlier_data(entry: Revision) -> dict[str, Any]:
    assert entry.before is not None
    return dict(json.loads(zlib.decompress(entry.before)))


def last_undoable(record: Character) -> Revision | None:
    return (
        record.history.filter(undoable=True, undone=False).order_by("-number").first()
    )


def _before(entry: Revision, draft: Draft) -> dict[str, Any]:
    """The document before a change, but with the rules that a GM has set since."""
    earlier, now = earlier_data(entry), draft.data
    later = draft.record.history.filter(number__gt=entry.number).exclude(before=None)
    following = later.order_by("number").first()
    after = earlier_data(following) if following else now
    if any(after.get(name) != now.get(name) for name in ("rules", "homebrew")):
        rules, pack = now.get("rules", {}), now.get("homebrew", {})
        return earlier | homebrew.adopted(
            draft.game, earlier.get("homebrew", {}), rules, pack
        )
    return earlier


def undo(record: Character | str, author: int, number: int) -> Draft:
    """Reverses the latest change, if it is still the one that the user was shown."""

    def change(draft: Draft) -> str:
        entry = last_undoable(draft.record)
        if entry is None or entry.number != number:
            raise Refusal("That is no longer the latest change. Look at the history.")
        draft.replace(_before(entry, draft))
        Revision.objects.filter(pk=entry.pk).update(undone=True)
        return f"Undid: {entry.description}"

    return write(record, author, change, request=f"undo:{number}", undoable=False)
