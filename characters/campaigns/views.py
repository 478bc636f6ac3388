"""Starting a campaign, its members and its settings."""
from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access, limits, repeats, turns
from characters.campaigns import forms, members
from characters.models import Campaign, Character, Invitation
from characters.pages import attempt, confirm, page
from characters.visitors import visitor
from rules.errors import Refusal
from rules.names import sort_key
from rules.values import Whole

CONSEQUENCES = {
    "remove": ("Remove {}?", "Remove", "They leave, and take their characters along."),
    "promote": (
        "Make {} a GM?",
        "Make a GM",
        "They will see all the campaign's secrets.",
    ),
    "hand-over": (
        "Hand the campaign over to {}?",
        "Hand over",
        "They become a GM and you a player. Only a GM can change that back.",
    ),
}


def campaigns(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    is_known = user.is_authenticated and (user.nickname or not user.is_guest)
    form = (forms.NewCampaign if is_known else forms.FirstCampaign)(
        request.POST or None
    )
    if form.is_valid():
        campaign = Campaign(
            name=form.cleaned_data["name"], system=form.cleaned_data["system"]
        )
        with repeats.once(request) as is_new:
            if not is_new:
                return redirect("campaigns")
            members.found(visitor(request), campaign)
        if nickname := form.cleaned_data.get("nickname"):
            get_user_model().objects.filter(pk=access.user_id(request)).update(
                nickname=nickname
            )
        Invitation.objects.create(campaign=campaign)
        return redirect(campaign)
    seats = sorted(
        access.own_memberships(request), key=lambda seat: sort_key(seat.campaign.name)
    )
    return page(request, "campaigns/list.html", seats=seats, form=form)


def unattached(request: HttpRequest, campaign: Campaign) -> QuerySet[Character]:
    mine = access.own_characters(request)
    return mine.filter(
        campaign=None, system=campaign.system, binned=False, archived=False
    )


def add_character(request: HttpRequest, id: str) -> HttpResponse:
    as_npc = "npc" in request.POST
    at = (access.gm_seat if as_npc else access.seat)(request, id)
    chosen, user = access.posted_id(request, "character"), access.user_id(request)

    def bring() -> None:
        record = members.free_character(at.campaign, chosen, user)
        if news := members.on_joining(at.campaign, record, as_npc):
            question = f"The campaign's rules and homebrew change {record.name}. Go on?"
            comfort = "Its own rules and homebrew come back if it leaves."
            confirm(request, question, "Bring it in", *news[:30], comfort)
        members.bring_in(at.campaign, chosen, user, as_npc)

    if request.method == "POST" and attempt(request, bring):
        return redirect(at.campaign)
    rows = sorted(
        unattached(request, at.campaign).values("id", "name", "summary"),
        key=lambda r: sort_key(r["name"]),
    )
    return page(request, "campaigns/add.html", at=at, rows=rows)


def people(request: HttpRequest, id: str) -> HttpResponse:
    at, me = access.seat(request, id), access.user_id(request)
    campaign, act = at.campaign, request.POST.get("act", "")
    if act == "leave":
        result = "You keep your characters, and need a new invitation to come back."
        if campaign.memberships.filter(is_gm=True).exclude(user_id=me).exists():
            confirm(request, f"Leave {campaign.name}?", "Leave", result)
        if attempt(request, lambda: members.remove(campaign, me, me)):
            return redirect("campaigns")
    elif act:
        access.gm_seat(request, id)
        attempt(request, lambda: _manage(request, campaign, act))
    if act:
        return redirect("members", id)
    seats = campaign.memberships.select_related("user").order_by("-is_gm", "id")
    plays = defaultdict(list)
    for owner, name in (
        access.roster(at).exclude(owner=None).values_list("owner_id", "name")
    ):
        plays[owner].append(name)
    invitations = campaign.invitations.order_by("created") if at.is_gm else ()
    return page(
        request,
        "campaigns/members.html",
        at=at,
        seats=seats,
        plays=plays,
        invitations=invitations,
    )


def _manage(request: HttpRequest, campaign: Campaign, act: str) -> str:
    verb, _, target = act.replace("\x00", "").partition(":")
    if verb == "invite":
        limits.refuse_over(
            campaign.invitations.count() + 1, limits.INVITATIONS, "invitation links"
        )
        Invitation.objects.create(campaign=campaign)
        return "Here is a new link."
    if verb == "revoke":
        campaign.invitations.filter(pk=target).delete()
        return "That link no longer works."
    me, user = access.user_id(request), Whole(1, 10**15).read(target)
    seat = campaign.memberships.filter(user_id=user).first()
    if seat is None:
        raise Refusal("They are no longer in the campaign.")
    if verb in CONSEQUENCES:
        question, button, result = CONSEQUENCES[verb]
        theirs = campaign.characters.filter(owner_id=user, binned=False)
        names = [record.name for record in theirs.only("name")[:30]]
        going = names if verb == "remove" else []
        confirm(request, question.format(seat.user), button, result, *going)
    if verb == "remove":
        members.remove(campaign, user, me)
        return (
            "They are out, and keep their characters. Revoke your links if they should"
            " not return."
        )
    if verb not in ("promote", "demote", "hand-over"):
        raise Http404
    members.set_role(campaign, user, verb != "demote")
    if verb == "hand-over":
        members.set_role(campaign, me, False)
    return "The roles are changed."


def settings(request: HttpRequest, id: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    if request.method != "POST":
        return page(
            request, "campaigns/settings.html", at=at, form=forms.Settings(at.campaign)
        )
    if request.POST.get("act") == "end":
        if "sure" in request.POST:
            with turns.heavy_work(request):
                members.disband(at.campaign, access.user_id(request))
            messages.success(request, f"{at.campaign.name} has ended.")
            return redirect("campaigns")
        raise Refusal("Tick the box to confirm that the campaign should end.")
    with transaction.atomic():
        form = forms.Settings(members.locked(at.campaign), request.POST)
        if form.is_valid():
            Campaign.objects.filter(pk=id).update(**form.values())
            messages.success(request, "The settings are saved.")
            return redirect("campaign-settings", id)
    return page(request, "campaigns/settings.html", at=at, form=form)
