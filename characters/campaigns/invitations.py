"""Joining a campaign by its link."""
from django.conf import settings
from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access
from characters.campaigns import members
from characters.pages import page
from characters.visitors import NICKNAME, visitor


def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = access.invitation(token).campaign
    if access.own_memberships(request).filter(campaign=campaign).exists():
        return redirect(campaign)
    if request.method == "POST":
        nickname, user = NICKNAME.read(request.POST.get("nickname", "")), visitor(
            request
        )
        members.admit(campaign, user)
        if nickname:
            get_user_model().objects.filter(pk=user).update(nickname=nickname)
        return redirect("add-character", campaign.pk)
    if not settings.MUSTER_OPEN_SIGNUP:
        request.session["invitation"] = token
    gms = [
        seat.user
        for seat in campaign.memberships.filter(is_gm=True).select_related("user")
    ]
    return page(request, "campaigns/join.html", campaign=campaign, gms=gms)
