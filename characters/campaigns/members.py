"""Who and what is in a campaign."""
from contextlib import suppress
from typing import Any

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404

from characters import limits, turns
from characters.fights import moving
from characters.journal import entries
from characters.models import Campaign, Character, Membership, Offer, Proposal
from characters.storage import creating, documents, saving
from characters.storage.drafts import Draft
from characters.storage.terms import Terms, own_terms, with_own_terms
from rules.errors import Refusal
from rules.sheet import differences

# What the GM keeps about a character stays behind when it leaves.
OUTSIDE: dict[str, Any] = {
    "campaign": None,
    "hidden": False,
    "approved": False,
    "review_note": "",
    "tags": "",
    "secret_notes": "",
    "own_terms": "",
}


def locked(campaign: Campaign) -> Campaign:
    """The campaign as it is now. Changes to one campaign take turns."""
    rows = Campaign.objects.select_for_update(no_key=True).defer("homebrew_json")
    return get_object_or_404(rows, pk=campaign.pk)


def if_still_here(user: int) -> int | None:
    return user if get_user_model().objects.filter(pk=user).exists() else None


@transaction.atomic
def found(user: int, campaign: Campaign) -> Campaign:
    campaign.save(force_insert=True)
    admit(campaign, user, is_gm=True)
    return campaign


def admit(campaign: Campaign, user: int, is_gm: bool = False) -> None:
    others = Membership.objects.filter(user_id=user).exclude(campaign=campaign).count()
    limits.refuse_over(others + 1, limits.CAMPAIGNS_PER_USER, "campaigns of yours")
    Membership.objects.get_or_create(
        campaign=campaign, user_id=user, defaults={"is_gm": is_gm}
    )


def free_character(campaign: Campaign, id: str, owner: int) -> Character:
    free = Character.objects.filter(
        owner_id=owner, campaign=None, system=campaign.system, binned=False
    )
    record = free.filter(pk=id).first()
    if record is None:
        raise Refusal("Choose a character of yours that is in no campaign.")
    return record


def on_joining(campaign: Campaign, record: Character, as_npc: bool) -> list[str]:
    """What the campaign's rules and homebrew would change."""
    game, data = record.game, documents.data_of(record)
    joined = documents.opened(game, data, Terms.of(campaign), as_npc)
    return differences(documents.sheet_of(record), game.derive(joined))


def bring_in(campaign: Campaign, id: str, owner: int, as_npc: bool = False) -> None:
    record = free_character(campaign, id, owner)
    limits.check_room(None, campaign, 1)

    def change(draft: Draft) -> str:
        draft.terms = Terms.of(
            Campaign.objects.defer("homebrew_json").get(pk=campaign.pk)
        )
        draft.character = documents.opened(draft.game, draft.data, draft.terms, as_npc)
        draft.columns["own_terms"] = own_terms(draft.data)
        if as_npc:
            draft.columns |= {"owner": None, "hidden": True, "share_token": None}
        return f"Joined {campaign.name}"

    saving.write(
        record, owner, change, undoable=False, campaign=campaign, archived=False
    )


def keep_notes(id: str) -> None:
    """The GM's notes must not go with a character, nor be its player's to destroy."""
    for record in Character.objects.filter(pk=id).exclude(secret_notes=""):
        with transaction.atomic():
            if record.campaign_id:
                title = f"{record.name[:150]}, who has left"
                entries.keep_note(record.campaign_id, title, record.secret_notes)
            Character.objects.filter(pk=id).update(secret_notes="")


def take_out(id: str, author: int | None) -> None:
    def change(draft: Draft) -> str:
        with suppress(documents.Damaged):
            now = documents.stored(draft.game, draft.character, in_campaign=True)
            draft.terms = None
            draft.replace(with_own_terms(draft.record, now))
        return "Left the campaign"

    keep_notes(id)
    Proposal.objects.filter(Q(proposer=id) | Q(receiver=id)).delete()
    Offer.objects.filter(target=id).delete()
    saving.write(id, author, change, undoable=False, **OUTSIDE)


def _keep_a_gm(campaign: Campaign) -> None:
    if not campaign.memberships.filter(is_gm=True).exists():
        raise Refusal(
            "A campaign needs a GM. Make someone else one first, or end the campaign."
        )


@transaction.atomic
def set_role(campaign: Campaign, user: int, is_gm: bool) -> None:
    locked(campaign).memberships.filter(user_id=user).update(is_gm=is_gm)
    _keep_a_gm(campaign)


def remove(campaign: Campaign, user: int, author: int) -> None:
    others = campaign.memberships.exclude(user_id=user)
    if others.filter(is_gm=True).exists():
        theirs = campaign.characters.filter(owner_id=user).values_list("pk", flat=True)
        for id in list(theirs):
            take_out(str(id), author)
            turns.between_writes()
    with transaction.atomic():
        locked(campaign).memberships.filter(user_id=user).delete()
        _keep_a_gm(campaign)


def disband(campaign: Campaign, author: int) -> None:
    """Players keep their characters. The NPCs go with the campaign."""
    campaign.invitations.all().delete()
    for id in list(
        campaign.characters.exclude(owner=None).values_list("pk", flat=True)
    ):
        take_out(str(id), author)
        turns.between_writes()
    creating.delete(campaign.characters.filter(owner=None))
    for encounter in campaign.encounters.only("pk", "campaign"):
        moving.delete(encounter)
    with transaction.atomic():
        campaign.log.filter(secret=True).delete()
        campaign.delete()
