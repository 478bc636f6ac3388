"""Random NPCs, in batches."""
import secrets
from collections.abc import Iterable, Iterator
from itertools import count
from random import Random
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access, limits, repeats, turns
from characters.campaigns.forms import OnceForm, SpecField
from characters.models import Campaign
from characters.pages import page
from characters.storage import creating
from characters.storage.terms import library
from rules.errors import Refusal
from rules.generate import random_characters
from rules.names import counted, labelled
from rules.sheet import Sheet
from rules.values import LINE, Whole


class Batch(OnceForm):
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
        help_text=(
            "Such as Town Guard, which is then numbered. Blank gives each their own."
        ),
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

    def __init__(self, campaign: Campaign, posted: Any) -> None:
        super().__init__(posted)
        book, wishes = library(campaign).book, campaign.game.wishes
        for wish, ref in wishes.items():
            names = [(name, labelled(name)) for name in book.shelves[ref.shelves[0]]]
            blank = ("", "As the house rules have it")
            self.fields[wish] = forms.ChoiceField(
                label=labelled(wish), required=False, choices=[blank, *names]
            )
        self.order_fields(["count", *wishes])


def _named(sheets: Iterable[Sheet], names: Iterable[str]) -> Iterator[Sheet]:
    for sheet, name in zip(sheets, names):
        sheet.character.name = sheet.name = name
        yield sheet


def _numbered(campaign: Campaign, name: str) -> Iterator[str]:
    """Guard 1, Guard 2 and so on, going on from any that the campaign has."""
    taken = set(campaign.characters.values_list("name", flat=True))
    return (title for n in count(1) if (title := f"{name[:190]} {n}") not in taken)


def _make(request: HttpRequest, campaign: Campaign, asked: dict[str, Any]) -> None:
    limits.count_use(request, "batches of NPCs")
    limits.check_room(None, campaign, asked["count"])
    game, seed = campaign.game, asked["seed"] or str(secrets.randbelow(10**6))
    wishes = {wish: asked[wish] for wish in game.wishes}
    sheets = random_characters(
        game,
        asked["count"],
        Random(seed),
        wishes,
        campaign.rules,
        library(campaign).book,
    )
    if name := asked["name"]:
        sheets = _named(
            sheets, _numbered(campaign, name) if asked["count"] > 1 else [name]
        )
    made = creating.create(
        sheets,
        access.user_id(request),
        f"Made at random, from the seed {seed}",
        campaign,
        npc=True,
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
            with turns.heavy_work(request), repeats.once(request) as is_new:
                if is_new:
                    _make(request, at.campaign, form.cleaned_data)
            return redirect(at.campaign)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return page(request, "campaigns/npcs.html", at=at, form=form)
