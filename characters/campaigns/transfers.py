"""Moving things between characters and the stash. Each move is one write, and one
Undo."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from characters.fights.bouts import Bout
from characters.models import Campaign, Encounter, Transfer
from characters.storage import acting, saving, stash, undoing
from characters.storage.drafts import Draft
from characters.storage.terms import library
from rules.errors import Refusal
from rules.goods import Lot, merged
from rules.names import listed
from rules.schema import plain

STASH = "stash"
# Who gets or loses what: a character's id or the stash, and lots, below 0 for a loss.
Shifts = Mapping[str, Sequence[Lot]]


def _refuse_secrets(campaign: Campaign, lots: Sequence[Lot]) -> None:
    """A player's sheet could have the name of such a thing, but never its figures."""
    entries = library(campaign).book.homebrew_entries.values()
    secrets = {entry["name"] for entry in entries if entry.get("secret")}
    for lot in lots:
        if lot.count > 0 and lot.name in secrets:
            raise Refusal(
                f"{lot.name} is secret homebrew. A GM must open it to players first."
            )


def make(
    campaign: Campaign,
    author: int,
    description: str,
    shifts: Shifts,
    encounter: Encounter | None = None,
) -> str:
    goods, for_stash = campaign.game.goods, shifts.get(STASH, ())
    transfer = Transfer(
        campaign=campaign,
        author_id=author,
        description=description,
        stash=list(map(plain, for_stash)),
        encounter=encounter,
    )
    actions = {
        id: [
            goods.getting(lot) if lot.count > 0 else goods.giving(lot.times(-lot.count))
            for lot in lots
        ]
        for id, lots in shifts.items()
        if id != STASH
    }

    def work() -> None:
        unlooted = Encounter.objects.filter(pk=transfer.encounter_id, looted=False)
        if encounter and not unlooted.update(looted=True):
            raise Refusal("That fight's loot is in the stash already.")
        stash.change(campaign.pk, for_stash)
        transfer.save(force_insert=True)

    def change(draft: Draft) -> str:
        if draft.record.campaign_id != campaign.pk:
            raise Refusal("That character is no longer in the campaign.")
        for id in actions:
            if draft.other(id).record.owner_id:
                _refuse_secrets(campaign, shifts[id])
        draft.belongs_to = {"transfer_id": transfer.pk}
        draft.with_the_write.append(work)
        return acting.perform_for_each(draft, actions)

    if actions:
        saving.write(next(iter(actions)), author, change)
    else:
        with transaction.atomic():
            work()
    return f"{description}."


def undo(transfer: Transfer, author: int, is_gm: bool) -> str:
    if not (is_gm or transfer.author_id == author):
        raise Refusal("Only a GM, or whoever did that, can undo it.")
    lines = list(
        transfer.lines.filter(undone=False).select_related("character").defer("before")
    )
    if any(
        line.character.campaign_id != transfer.campaign_id or line.character.binned
        for line in lines
    ):
        raise Refusal("Someone in that has left the campaign, so it stands.")
    for line in lines:
        if undoing.last_undoable(line.character) != line:
            raise Refusal(
                "A sheet has changed since. Undo that first, or hand the thing back."
            )
    if lines:
        undoing.undo(lines[0].character, author, lines[0].number, is_gm)
    else:
        with transaction.atomic():
            stash.reverse(transfer)
    return f"Undid: {transfer.description}."


def split(campaign: Campaign, author: int, party: Mapping[str, str]) -> str:
    """The stash's coins, evenly. What is left over stays in it."""
    if not party:
        raise Refusal("Tick at least one to share with.")
    goods = campaign.game.goods
    coins = sum(lot.count for lot in stash.lots(campaign) if not lot.name)
    each = goods.least_share(coins, len(party))
    if not each:
        raise Refusal("There is too little in the stash to share out.")
    shifts = {id: [Lot(count=each)] for id in party} | {
        STASH: [Lot(count=-each * len(party))]
    }
    description = f"{goods.describe(Lot(count=each))} each to {listed(party.values())}"
    return make(campaign, author, description, shifts)


def loot(row: Encounter, author: int) -> str:
    """Its list of loot, and the gear of every foe who has fallen."""
    campaign, bout = row.campaign, Bout(row)
    assert campaign
    goods, book = bout.game.goods, library(campaign).book
    found = [goods.read(line, book) for line in bout.plan.setting.loot]
    shifts: dict[str, list[Lot]] = {}
    for name, who in bout.fight.fighters.items():
        sheet = bout.sheets.get(name)
        is_foe = who.side != bout.plan.sides[0] and not (sheet and sheet.owner)
        if (
            is_foe
            and who.stance.state not in ("fighting", "fled")
            and not who.stance.hidden
        ):
            owned = goods.owned(who.sheet)
            found += owned + goods.made_with(who.sheet)
            if sheet and owned:
                shifts[sheet.id] = [lot.times(-lot.count) for lot in owned]
    found = merged(lot for lot in found if lot.count > 0)
    if not found:
        raise Refusal("There is nothing to take.")
    description = f"From {row.name}: {listed(map(goods.describe, found))}"
    return make(campaign, author, description, shifts | {STASH: found}, row)
