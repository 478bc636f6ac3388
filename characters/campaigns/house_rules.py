"""A campaign's house rules: whom a change would affect, and then the change."""
import json
from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from characters import access, saving
from characters.builder import schema_form
from characters.builder.controls import Section
from characters.builder.form import Form
from characters.campaigns import members
from characters.campaigns.forms import digest_of
from characters.pages import go_to, page
from rules.book import Names
from rules.errors import Refusal
from rules.homebrew import book_with
from rules.names import sort_key
from rules.schema import build, plain, record_of


def affected(at: access.Seat, rules: dict[str, Any]) -> Iterator[tuple[str, list[str]]]:
    """Each character that the rules would leave with something new to put right,
    the players' first."""
    game, campaign = at.campaign.game, at.campaign
    proposed: Any = build(rules, game.rules_type)
    for record in sorted(
        access.roster(at), key=lambda r: (r.owner_id is None, sort_key(r.name))
    ):
        character = saving.opened(game, json.loads(record.document), campaign)
        before = game.derive(character)
        character.rules = proposed
        after = game.derive(character)
        known = {*before.problems, *before.todo}
        if news := [
            i.message for i in (*after.problems, *after.todo) if i not in known
        ]:
            yield record.name, news


def edit(request: HttpRequest, id: str) -> HttpResponse:
    at = (access.gm_seat if request.method == "POST" else access.seat)(request, id)
    campaign, game = at.campaign, at.campaign.game
    facts = schema_form.described_rules(build(campaign.rules, game.rules_type))
    if not at.is_gm:
        return page(request, "campaigns/rules.html", at=at, facts=facts)
    shape, book = record_of(game.rules_type), book_with(game, campaign.homebrew)
    form, act = Form(game, dict(request.POST.lists()), book=book), request.POST.get(
        "act"
    )
    raw = schema_form.gather(form, shape, "rules") if request.POST else campaign.rules
    items = schema_form.fields(form, shape, "rules", raw)
    seen = request.POST.get("seen") or digest_of(campaign.rules)
    context: dict[str, Any] = {"seen": seen, "stale": seen != digest_of(campaign.rules)}
    try:
        rules = plain(build(shape.tidy(raw, Names(book)), game.rules_type))
        if rules != campaign.rules:
            changes = list(affected(at, rules))
            # Saving needs this digest, so the GM has seen this very preview.
            digest = digest_of((rules, campaign.rules, changes))
            if act == f"save:{digest}" or (
                act and not changes and not context["stale"]
            ):
                _save(request, at, rules)
                return go_to(request, campaign.get_absolute_url())
            context |= {"changes": changes, "digest": digest}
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


@transaction.atomic
def _save(request: HttpRequest, at: access.Seat, rules: dict[str, Any]) -> None:
    campaign = members.locked(at.campaign)
    campaign.rules = rules
    campaign.save(update_fields=["rules"])
    members.spread(campaign, access.user_id(request), "The GM changed the house rules")
    messages.success(request, "The house rules are saved.")
