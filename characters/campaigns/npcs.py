"""Random NPCs, in batches."""
import secrets
from random import Random
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access, limits, saving
from characters.campaigns.forms import SpecField
from characters.models import Campaign, new_id
from characters.pages import page
from rules.errors import Refusal
from rules.generate import random_characters
from rules.homebrew import book_with
from rules.names import counted, labelled
from rules.values import LINE, Whole


class Batch(forms.Form):
    count = SpecField(
        Whole(1, limits.NPCS_AT_ONCE),
        label="How many",
        initial="6",
        help_text=f"Up to {limits.NPCS_AT_ONCE}.",
    )
    name = SpecField(
        LINE,
        label="One name for them all",
        required=False,
        help_text="Such as Town Guard. Blank gives each their own.",
    )
    tags = SpecField(
        LINE, label="Tags", required=False, help_text="To find and print them together."
    )
    seed = SpecField(
        LINE,
        label="Seed",
        required=False,
        help_text="The same seed gives the same NPCs.",
    )
    shown = forms.BooleanField(label="Let players see their names", required=False)
    token = forms.CharField(widget=forms.HiddenInput, required=False, initial=new_id)

    def __init__(self, campaign: Campaign, posted: Any) -> None:
        super().__init__(posted)
        book, wishes = book_with(campaign.game, campaign.homebrew), campaign.game.wishes
        for wish, ref in wishes.items():
            names = [(name, labelled(name)) for name in book.shelves[ref.shelves[0]]]
            blank = ("", "As the house rules have it")
            self.fields[wish] = forms.ChoiceField(
                label=labelled(wish), required=False, choices=[blank, *names]
            )
        self.order_fields(["count", *wishes])


def _make(request: HttpRequest, campaign: Campaign, asked: dict[str, Any]) -> None:
    limits.count_use(request, "batches of NPCs")
    game, seed = campaign.game, asked["seed"] or str(secrets.randbelow(10**6))
    wishes = {wish: asked[wish] for wish in game.wishes}
    made = list(
        random_characters(
            game,
            asked["count"],
            Random(seed),
            wishes,
            campaign.rules,
            campaign.homebrew,
        )
    )
    for character, sheet in made if asked["name"] else ():
        character.name = sheet.name = asked["name"]
    with transaction.atomic():
        if limits.first_time(request):
            line = f"Made at random, from the seed {seed}"
            saving.create(
                made,
                access.user_id(request),
                line,
                campaign,
                True,
                hidden=not asked["shown"],
                tags=asked["tags"],
            )
            messages.success(
                request, f"Made {counted(len(made), 'NPC')}, from the seed {seed}."
            )


def generate(request: HttpRequest, id: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    form = Batch(at.campaign, request.POST or None)
    if form.is_valid():
        try:
            _make(request, at.campaign, form.cleaned_data)
            return redirect(at.campaign)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return page(request, "campaigns/npcs.html", at=at, form=form)
