"""Who and what is in a campaign."""
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Q, TextField, Value
from django.db.models.functions import Concat

from characters import limits, saving, summaries
from characters.models import Campaign, Character, Membership, Proposal
from rules import homebrew
from rules.errors import Refusal

# What the GM keeps about a character stays behind when it leaves.
OUTSIDE: dict[str, Any] = {
    "campaign": None,
    "hidden": False,
    "approved": False,
    "review_note": "",
    "tags": "",
    "secret_notes": "",
}


def locked(campaign: Campaign) -> Campaign:
    """The campaign as it is now. Changes to one campaign take turns."""
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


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


@transaction.atomic
def bring_in(campaign: Campaign, id: str, owner: int, as_npc: bool = False) -> None:
    campaign = locked(campaign)
    free = Character.objects.filter(
        owner_id=owner, campaign=None, system=campaign.system, binned=False
    )
    record = free.select_for_update().filter(pk=id).first()
    if record is None:
        raise Refusal("Choose a character of yours that is in no campaign.")
    limits.check_room(None, campaign, 1)
    columns: dict[str, Any] = (
        {"owner": None, "hidden": True, "share_token": None} if as_npc else {}
    )
    saving.write(
        record,
        owner,
        lambda draft: f"Joined {campaign.name}",
        undoable=False,
        campaign=campaign,
        archived=False,
        **columns,
    )


@transaction.atomic
def take_out(id: str, author: int | None) -> None:
    # The GM's notes must not go with the character, nor be the player's to destroy.
    for record in Character.objects.filter(pk=id).exclude(secret_notes=""):
        note = Value(f"\n\n{record.name}, who has left: {record.secret_notes}")
        Campaign.objects.filter(characters=record).update(
            secret_notes=Concat("secret_notes", note, output_field=TextField())
        )
    Proposal.objects.filter(Q(proposer=id) | Q(receiver=id)).delete()
    saving.write(
        id, author, lambda draft: "Left the campaign", undoable=False, **OUTSIDE
    )


def _keep_a_gm(campaign: Campaign) -> None:
    if not campaign.memberships.filter(is_gm=True).exists():
        raise Refusal(
            "A campaign needs a GM. Make someone else one first, or end the campaign."
        )


@transaction.atomic
def set_role(campaign: Campaign, user: int, is_gm: bool) -> None:
    locked(campaign).memberships.filter(user_id=user).update(is_gm=is_gm)
    _keep_a_gm(campaign)


@transaction.atomic
def remove(campaign: Campaign, user: int, author: int) -> None:
    locked(campaign).memberships.filter(user_id=user).delete()
    _keep_a_gm(campaign)
    for id in list(
        campaign.characters.filter(owner_id=user).values_list("pk", flat=True)
    ):
        take_out(str(id), author)


@transaction.atomic
def disband(campaign: Campaign, author: int) -> None:
    """Players keep their characters. The NPCs go with the campaign."""
    locked(campaign).characters.filter(owner=None).delete()
    for id in list(campaign.characters.values_list("pk", flat=True)):
        take_out(str(id), author)
    campaign.log.filter(secret=True).delete()
    campaign.delete()


def spread(
    campaign: Campaign,
    author: int,
    line: str,
    restored: Collection[tuple[str, str]] = (),
) -> None:
    """Gives each character the campaign's rules and homebrew, and changes no choice.
    The caller has locked and saved the campaign. `restored` names the book's entries
    that homebrew no longer replaces."""

    def change(draft: saving.Draft) -> str | None:
        if restored:
            own = homebrew.without(draft.data.get("homebrew", {}), restored)
            draft.replace(draft.data | {"homebrew": own})
        now = saving.stored(draft.game, draft.character, campaign)
        outside = [e["name"] for e in summaries.outside_homebrew(now, campaign)]
        same = now == draft.data and outside == draft.record.summary["outside_homebrew"]
        return None if same else line

    for record in (
        Character.objects.filter(campaign=campaign).select_for_update().order_by("pk")
    ):
        try:
            saving.write(record, author, change, undoable=False, campaign=campaign)
        except Refusal as refusal:
            raise Refusal(f"This would not work for {record.name}: {refusal}")
