"""The page of the party's stash, and of gifts."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from characters import access, limits, repeats
from characters.campaigns import transfers
from characters.campaigns.transfers import STASH
from characters.models import Encounter
from characters.pages import attempt, page
from characters.storage import documents, stash
from characters.storage.drafts import rows
from characters.storage.terms import library
from rules.errors import Refusal
from rules.goods import Lot, merged
from rules.names import listed
from rules.values import LINE, PROSE, Whole


class Stall:
    """One member's dealings. A player gives only what is their own, or the stash's."""

    def __init__(self, request: HttpRequest, at: access.Seat) -> None:
        self.request, self.at, self.campaign = request, at, at.campaign
        self.user, self.goods = access.user_id(request), at.campaign.game.goods
        # A hidden NPC deals with nobody, since every transfer is there for all to see.
        shown = access.roster(at).filter(hidden=False).order_by("name")
        people = list(shown.values_list("pk", "name", "owner")[:1000])
        people.sort(key=lambda person: person[2] is None)
        self.names = {id: name for id, name, _ in people}
        self.party = {id: name for id, name, owner in people if owner}
        self.own = {
            str(id): name
            for id, name, owner in people
            if at.is_gm or owner == self.user
        }
        chosen = (request.POST or request.GET).get("as", "")
        self.me = chosen if chosen in self.own else next(iter(self.own), "")
        self.is_lost = bool(chosen) and chosen != self.me

    def owned(self) -> list[Lot]:
        if not self.me:
            return []
        return self.goods.owned(documents.sheet_of(rows().get(pk=self.me)))

    def _some(self, lots: list[Lot], key: str, field: str, gone: str) -> Lot:
        """As many as are typed: if none, one of a thing, or all of the money."""
        lot = next((lot for lot in lots if stash.key_of(lot) == key), None)
        if lot is None:
            raise Refusal(gone)
        text = self.request.POST.get(field, "").strip()
        if lot.name:
            return lot.times(Whole(1, 10**6).read(text or "1"))
        if not text:
            raise Refusal("Say how much money.")
        if (amount := self.goods.read_money(text)) < 1:
            raise Refusal("Give an amount above nothing.")
        return lot.times(amount)

    def act(self) -> str:
        verb, _, target = self.request.POST.get("act", "").partition(":")
        target = target.replace("\x00", "")[:24]
        if verb in ("take", "give") and (self.is_lost or not self.me):
            raise Refusal("That character is no longer here. Choose again.")
        if verb == "take":
            lot = self._some(
                stash.lots(self.campaign),
                target,
                f"count-{target}",
                "Someone has taken that already.",
            )
            text = (
                f"{self.names[self.me]} took {self.goods.describe(lot)} from the stash"
            )
            return self._make(text, {self.me: [lot], STASH: [lot.times(-lot.count)]})
        if verb == "give":
            return self._give()
        if verb == "split":
            party = {
                id: self.party[id]
                for id in self.request.POST.getlist("who")
                if id in self.party
            }
            limits.refuse_over(len(party), limits.AWARDED_AT_ONCE, "shares")
            return transfers.split(self.campaign, self.user, party)
        if verb == "undo":
            transfer = get_object_or_404(self.campaign.transfers, pk=target)
            return transfers.undo(transfer, self.user, self.at.is_gm)
        if not self.at.is_gm:
            raise Refusal("Only a GM can do that.")
        return self._as_gm(verb, target)

    def _make(self, description: str, shifts: transfers.Shifts) -> str:
        return transfers.make(self.campaign, self.user, description, shifts)

    def _give(self) -> str:
        posted, me = self.request.POST, self.me
        lot = self._some(
            self.owned(), posted.get("what", ""), "count", "They no longer have that."
        )
        to = posted.get("to", "")
        if to == me or (to != STASH and to not in self.names):
            raise Refusal("Choose someone else to give it to.")
        text = (
            f"{self.names[me]} gave {self.goods.describe(lot)} to"
            f" {self.names.get(to, 'the stash')}"
        )
        return self._make(text, {me: [lot.times(-lot.count)], to: [lot]})

    def _as_gm(self, verb: str, target: str) -> str:
        if verb == "loot":
            ended = self.campaign.encounters.filter(stage=Encounter.Stage.ENDED)
            return transfers.loot(get_object_or_404(ended, pk=target), self.user)
        if verb == "discard":
            gone = [
                lot for lot in stash.lots(self.campaign) if stash.key_of(lot) == target
            ]
            if not gone:
                raise Refusal("Someone has taken that already.")
            text = f"Left behind: {self.goods.describe(gone[0])}"
            return self._make(text, {STASH: [gone[0].times(-gone[0].count)]})
        lines = PROSE.read(self.request.POST.get("found", "")).splitlines()[:200]
        book = library(self.campaign).book
        found = [
            self.goods.read(LINE.read(line), book) for line in lines if line.strip()
        ]
        found = merged(lot for lot in found if lot.count > 0)
        if not found:
            raise Refusal("Type what was found, one thing to a line.")
        return self._make(
            f"Found: {listed(map(self.goods.describe, found))}", {STASH: found}
        )


def loot(request: HttpRequest, id: str) -> HttpResponse:
    at = access.seat(request, id)
    seen, stall = access.campaign_pulse(at), Stall(request, at)

    def act() -> str | None:
        with repeats.once(request) as is_new:
            return stall.act() if is_new else None

    if request.method == "POST" and attempt(request, act):
        return redirect(f"{reverse('loot', args=[id])}?as={stall.me}")

    def listed_lots(lots: list[Lot]) -> list[tuple[str, str, Any]]:
        return [(stash.key_of(lot), stall.goods.describe(lot), lot) for lot in lots]

    return page(
        request,
        "campaigns/loot.html",
        at=at,
        seen=seen,
        stall=stall,
        lots=listed_lots(
            sorted(stash.lots(at.campaign), key=lambda lot: lot.name.casefold())
        ),
        owned=listed_lots(stall.owned()),
        transfers=at.campaign.transfers.order_by("-at").defer("stash")[:20],
    )
