"""Awards, rests and downtime, for several characters in one write."""

from random import Random
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access, limits
from characters.campaigns.forms import OnceForm, SpecField
from characters.kit import Kit, kit_for
from characters.models import Campaign
from characters.pages import confirm, page
from characters.storage import acting, saving
from characters.storage.drafts import Draft
from rules.actions import Action
from rules.dice import Roller
from rules.errors import Refusal, Unreadable
from rules.names import counted
from rules.values import LINE, Whole

MOST_DAYS = 365
MOST_TOLD = 40  # lines for each character


class ForSome(OnceForm):
    who = forms.MultipleChoiceField(
        label="For",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick at least one.",
            "invalid_choice": "One of them has left. Look again.",
        },
    )

    def __init__(self, party: list[tuple[str, str]], posted: Any, name: str) -> None:
        super().__init__(
            posted, initial={"who": [id for id, _ in party]}, auto_id=f"{name}-%s"
        )
        fields: dict[str, Any] = self.fields
        fields["who"].choices = party


class AwardForm(ForSome):
    def __init__(self, kit: Kit, party: list[tuple[str, str]], posted: Any) -> None:
        if posted:  # An award of 0 is no award.
            posted = posted.copy()
            for name in [n for n in kit.awards if posted.get(n, "").strip() == "0"]:
                del posted[name]
        super().__init__(party, posted, "award")
        self.awards = kit.awards
        for name, award in kit.awards.items():
            if award.amount:
                self.fields[name] = SpecField(
                    award.amount, label=award.label, required=False
                )
            else:
                self.fields[name] = forms.BooleanField(
                    label=award.label, required=False
                )

    def actions(self) -> list[Action]:
        asked = self.cleaned_data
        actions = [
            a.action(asked[name]) for name, a in self.awards.items() if asked[name]
        ]
        if not actions:
            raise Refusal("Fill in at least one thing to give.")
        return actions


class DowntimeForm(ForSome):
    days = SpecField(Whole(1, MOST_DAYS), label="Days that pass", initial="7")
    costs = SpecField(LINE, label="Living costs, a day each", required=False)

    def __init__(
        self, campaign: Campaign, party: list[tuple[str, str]], posted: Any
    ) -> None:
        super().__init__(party, posted, "downtime")
        self.goods, self.kit = campaign.game.goods, kit_for(campaign.system)
        self.fields["costs"].widget.attrs["placeholder"] = self.kit.living_hint

    def clean_costs(self) -> int:
        try:
            text = self.cleaned_data["costs"]
            return self.goods.read_money(text) if text else 0
        except Unreadable as error:
            raise forms.ValidationError(error.cause)

    def actions(self) -> list[Action]:
        days = self.cleaned_data["days"]
        return self.kit.downtime(days, days * self.cleaned_data["costs"])


def _report(own: Draft) -> str:
    texts = list(dict.fromkeys(line["text"] for line in own.told))
    if texts[MOST_TOLD:]:
        texts[MOST_TOLD:] = [f"And {len(texts) - MOST_TOLD} more, under History"]
    now = own.game.derive(own.character).condition_text()
    return f"{own.record.name}: {'. '.join(texts)}." + (f" Now: {now}." if now else "")


def _do(
    request: HttpRequest, at: access.Seat, form: AwardForm | DowntimeForm
) -> list[str]:
    """Gives what happened to each. Downtime first shows that, with the very same
    dice."""
    ids, actions = sorted(set(form.cleaned_data["who"])), form.actions()
    limits.refuse_over(len(ids), limits.AWARDED_AT_ONCE, "characters at once")
    token, days = access.posted_id(request, "token"), form.cleaned_data.get("days", 0)
    reports: list[str] = []

    def change(draft: Draft) -> str:
        drafts = [draft.other(id) for id in ids]
        dangers = [
            f"{own.record.name}: {danger}"
            for own in drafts
            for action in actions
            if (danger := action.danger(own.sheet))
        ]
        if dangers and not days:
            question = "This could be someone's death. Go on?"
            confirm(request, question, "Go on", *dangers, typed=True)
        for own in drafts if days else ():
            own.roller = Roller(Random(f"{token} {own.record.pk}"))
        line = acting.perform_for_each(draft, dict.fromkeys(ids, actions))
        reports[:] = map(_report, drafts)
        if days:
            question = f"This is what {counted(days, 'day')} would bring. Go on?"
            confirm(request, question, "Let them pass", *dangers, *reports, typed=True)
            draft.belongs_to = {"days": days}
            campaign = Campaign.objects.filter(pk=at.campaign.pk)
            draft.with_the_write.append(lambda: campaign.update(day=F("day") + days))
        return line

    saving.write(ids[0], access.user_id(request), change, request=token)
    return reports


def give(request: HttpRequest, id: str) -> HttpResponse:
    at, act = access.gm_seat(request, id), request.POST.get("act")
    rows = access.roster(at).filter(owner__isnull=False).order_by("name")
    party = [(row.id, row.name) for row in rows.only("name")]
    award = AwardForm(
        kit_for(at.campaign.system), party, request.POST if act == "award" else None
    )
    downtime = DowntimeForm(
        at.campaign, party, request.POST if act == "downtime" else None
    )
    form: AwardForm | DowntimeForm = downtime if act == "downtime" else award
    if form.is_valid() and "cancelled" not in request.POST:
        try:
            reports = _do(request, at, form)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            for text in reports[:30]:
                messages.success(request, text)
            messages.info(request, "Undo on any of their histories takes it all back.")
            return redirect("award", id)
    return page(
        request,
        "campaigns/awards.html",
        at=at,
        award=award,
        downtime=downtime,
        party=party,
    )
