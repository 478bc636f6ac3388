"""Undo: the latest action, taken back whole on every sheet that it changed."""

from functools import partial

from django.db.models import F

from characters.models import Campaign, Character, Membership, Offer, Revision
from characters.storage import snapshots, stash
from characters.storage.drafts import Draft
from characters.storage.saving import write
from characters.storage.terms import Data
from rules import homebrew
from rules.errors import Refusal


def last_undoable(record: Character) -> Revision | None:
    standing = record.history.filter(undoable=True, undone=False).defer("before")
    return standing.order_by("-number").first()


def document_before(entry: Revision, draft: Draft) -> Data:
    """The document before a change, but with the rules that a GM has set since."""
    earlier, now = snapshots.before(draft.record, entry.number), draft.data
    after = snapshots.before(draft.record, entry.number + 1)
    if any(after.get(name) != now.get(name) for name in ("rules", "homebrew")):
        rules, pack = now.get("rules", {}), now.get("homebrew", {})
        own = earlier.get("homebrew", {})
        return earlier | homebrew.adopted(draft.game, own, rules, pack)
    return earlier


def _fellow_lines(entry: Revision, record: Character) -> list[Revision]:
    """The same action's lines on the other sheets that are still in the campaign."""
    if not (entry.action and record.campaign_id):
        return []
    lines = Revision.objects.filter(
        action=entry.action,
        undone=False,
        character__campaign_id=record.campaign_id,
        character__binned=False,
    )
    return list(lines.exclude(pk=entry.pk).defer("before"))


def _is_the_partys(entry: Revision, fellows: list[Revision]) -> bool:
    """What one player did to another, that other may undo. Nothing wider."""
    if entry.days or entry.transfer_id or len(fellows) > 1:
        return True
    gms = Membership.objects.filter(campaign__characters=entry.character_id, is_gm=True)
    return bool(fellows) and gms.filter(user=entry.author_id).exists()


def undo(record: Character, author: int, number: int, is_gm: bool = False) -> Draft:
    """Reverses the latest change, if it is still the one that the user was shown."""

    def change(draft: Draft) -> str:
        entry = last_undoable(draft.record)
        if entry is None or entry.number != number:
            raise Refusal("That is no longer the latest change. Look at the history.")
        if entry.encounter and entry.encounter.stage == "running":
            raise Refusal(
                "That was part of a fight which is still going on. A GM can undo it on"
                " the fight's screen."
            )
        fellows = _fellow_lines(entry, draft.record)
        if transfer := entry.transfer:
            # Undoing one end alone would make or lose what changed hands.
            all_here = transfer.lines.count() == 1 + len(fellows)
            if transfer.campaign_id != draft.record.campaign_id or not all_here:
                raise Refusal("Someone in that has left the campaign, so it stands.")
            draft.with_the_write.append(partial(stash.reverse, transfer))
        if not is_gm and entry.author_id != author and _is_the_partys(entry, fellows):
            raise Refusal("That changed several sheets, so only a GM can undo it.")
        if days := int(entry.days):
            dated = Campaign.objects.filter(pk=draft.record.campaign_id)
            draft.with_the_write.append(lambda: dated.update(day=F("day") - days))
        for line in fellows:
            other = draft.other(line.character_id)
            if last_undoable(other.record) != line:
                who = (
                    "Another sheet"
                    if other.record.hidden and not is_gm
                    else other.record.name
                )
                raise Refusal(f"{who} has changed since. Undo that first.")
            other.replace(document_before(line, other))
            other.line = f"Undid: {line.description}"
        draft.replace(document_before(entry, draft))
        undone = [line.pk for line in (entry, *fellows)]
        draft.with_the_write += [
            lambda: Revision.objects.filter(pk__in=undone).update(undone=True),
            lambda: Offer.objects.filter(cause=entry).delete(),
        ]
        return f"Undid: {entry.description}"

    return write(record, author, change, request=f"undo:{number}", undoable=False)
