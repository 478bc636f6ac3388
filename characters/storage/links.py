"""A Connection is on two sheets or on neither, however it comes to be taken off one."""

from characters.models import Character
from characters.storage.drafts import Draft
from rules.game import Link
from rules.names import key


def keep_both_sides(draft: Draft) -> None:
    links = draft.game.links
    if not (links and draft.is_open and draft.terms):
        return
    now = links.held(draft.character)
    before = links.held(draft.game.new(**{links.key: draft.data.get(links.key, [])}))
    for link in before:
        if not any(_same(link, other) for other in now):
            _drop_other_side(draft, link)
    # An earlier sheet may bring back one that the partner no longer has.
    for link in list(now):
        if link.partner and not any(_same(link, other) for other in before):
            partner = _partner(draft, link)
            if partner and not _sides_towards(partner, draft):
                now.remove(link)


def _same(one: Link, other: Link) -> bool:
    return (one.partner, key(one.with_)) == (other.partner, key(other.with_))


def _partner(draft: Draft, link: Link) -> Draft | None:
    """By id, or by name for a Connection that came in a file or from format 1."""
    party = Character.objects.filter(
        campaign_id=draft.record.campaign_id, owner__isnull=False, binned=False
    ).exclude(pk=draft.record.pk)
    names = dict(party.values_list("pk", "name"))
    if link.partner in names:
        return draft.other(link.partner)
    named = [id for id, name in names.items() if key(name) == key(link.with_)]
    return draft.other(str(named[0])) if len(named) == 1 else None


def _sides_towards(partner: Draft, draft: Draft) -> list[Link]:
    assert draft.game.links
    record = draft.record
    return [
        link
        for link in draft.game.links.held(partner.character)
        if link.partner == record.pk or key(link.with_) == key(record.name)
    ]


def _drop_other_side(draft: Draft, link: Link) -> None:
    assert draft.game.links
    partner = _partner(draft, link)
    if partner and (sides := _sides_towards(partner, draft)):
        draft.game.links.held(partner.character).remove(sides[0])
        partner.line = f"{draft.record.name} ended the Connection"
