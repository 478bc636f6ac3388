"""A GM's settings for Discord. The address goes in, and never comes out again."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from characters import access, limits
from characters.chat import posts, sending
from characters.models import Campaign
from characters.pages import attempt
from rules.errors import Refusal


@transaction.atomic
def _save(request: HttpRequest, campaign: Campaign) -> str:
    row, act = Campaign.objects.filter(pk=campaign.pk), request.POST.get("act")
    if act == "forget":
        row.update(webhook="", webhook_fault="")
        campaign.chat_posts.all().delete()
        return "Muster has forgotten the webhook."
    if address := request.POST.get("address", "").strip():
        campaign.webhook = sending.webhook_of(address)
        row.update(webhook=campaign.webhook, webhook_fault="")
    if not campaign.webhook:
        raise Refusal("Paste the webhook's address first.")
    topics = [
        topic for topic in posts.TOPICS if topic in request.POST.getlist("topics")
    ]
    row.update(webhook_topics=topics)
    if act == "try":
        posts.post(campaign, "", campaign.name, ["Muster can post here."])
        return "A test is on its way. If it fails, this page says so."
    return "The Discord settings are saved."


@sensitive_post_parameters()
@require_POST
def configure(request: HttpRequest, id: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    limits.count_use(request, "Discord settings")
    attempt(request, lambda: _save(request, at.campaign))
    return redirect("campaign-settings", id)
