"""A campaign's house rules: whom a change would affect, and then the change."""
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

from characters import access, turns
from characters.campaigns.changes import Change
from characters.controls import schema_form
from characters.controls.items import Section
from characters.controls.screen import Inputs
from characters.pages import digest_of, go_to, page
from characters.storage.terms import library
from rules.book import Names
from rules.errors import Refusal
from rules.schema import build, plain, record_of


def edit(request: HttpRequest, id: str) -> HttpResponse:
    at = (access.gm_seat if request.method == "POST" else access.seat)(request, id)
    campaign, game = at.campaign, at.campaign.game
    facts = schema_form.described_rules(build(campaign.rules, game.rules_type))
    if not at.is_gm:
        return page(request, "campaigns/rules.html", at=at, facts=facts)
    shape, book = record_of(game.rules_type), library(campaign).open_book
    screen, act = Inputs(dict(request.POST.lists()), book), request.POST.get("act")
    raw = schema_form.gather(screen, shape, "rules") if request.POST else campaign.rules
    items = schema_form.fields(screen, shape, "rules", raw)
    seen = request.POST.get("seen") or digest_of(campaign.rules)
    context: dict[str, Any] = {"seen": seen, "stale": seen != digest_of(campaign.rules)}
    try:
        rules = plain(build(shape.tidy(raw, Names(book)), game.rules_type))
        if rules != campaign.rules:
            with turns.heavy_work(request):
                change = Change.to(campaign, rules)
                effects = change.preview()
                # Saving needs this digest, so the GM has seen this very preview.
                digest = digest_of((rules, campaign.rules, effects))
                if act == f"save:{digest}" or (
                    act and not effects and not context["stale"]
                ):
                    change.make(
                        access.user_id(request), "The GM changed the house rules"
                    )
                    messages.success(request, "The house rules are saved.")
                    return go_to(request, campaign.get_absolute_url())
            context |= {"effects": effects, "digest": digest}
        elif act:
            return go_to(request, campaign.get_absolute_url())
    except Refusal as refusal:
        context["error"] = schema_form.mark(refusal, items, "rules")
    hint = "Muster holds every character in the campaign to these."
    sections = [Section("House rules", items, hint)]
    return page(
        request,
        "campaigns/rules.html",
        at=at,
        sections=sections,
        facts=facts,
        **context,
    )
