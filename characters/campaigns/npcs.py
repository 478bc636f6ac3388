"""Random NPCs, in batches."""
import re
import secrets
from collections.abc import Iterable, Iterator
from itertools import count
from random import Random
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters import access, limits, repeats, turns
from characters.campaigns.forms import OnceForm, SpecField
from characters.campaigns.review import HIDDEN
from characters.fights.forms import QuickFoes
from characters.models import Campaign
from characters.pages import attempt, page
from characters.storage import creating, saving
from characters.storage.terms import library
from rules.errors import Refusal
from rules.generate import random_characters
from rules.names import counted, key, labelled
from rules.schema import build
from rules.sheet import Sheet
from rules.values import LINE, OneOf, Whole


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


class FoesForRoster(QuickFoes):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["count"] = SpecField(
            Whole(1, limits.NPCS_AT_ONCE), label="How many", initial="1"
        )
        self.fields["tags"] = SpecField(LINE, label="Tags", required=False)
        self.fields["tags"].widget.attrs["placeholder"] = "Their name"
        self.fields["shown"] = forms.BooleanField(
            label="Let players see their names", required=False
        )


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


def _make_foes(request: HttpRequest, campaign: Campaign, form: FoesForRoster) -> None:
    limits.count_use(request, "batches of NPCs")
    asked, foes = form.cleaned_data, form.foes()
    name = foes[0].name
    for foe in foes:
        foe.rules = build(campaign.rules, campaign.game.rules_type)
    taken = campaign.characters.filter(name=name).exists()
    names = _numbered(campaign, name) if foes[1:] or taken else [name]
    creating.create(
        _named(map(campaign.game.derive, foes), names),
        access.user_id(request),
        f"Made from the bestiary's {asked['beast']}",
        campaign,
        npc=True,
        hidden=not asked["shown"],
        tags=asked["tags"] or name.replace(",", ""),
    )
    messages.success(request, f"Made {len(foes)} of {name}.")


def generate(request: HttpRequest, id: str) -> HttpResponse:
    at, wants_foes = access.gm_seat(request, id), request.POST.get("act") == "foes"
    campaign, beast = at.campaign, request.GET.get("beast", "Bandit")
    form = Batch(campaign, None if wants_foes else request.POST or None)
    posted = request.POST if wants_foes else None
    foes = FoesForRoster(
        campaign.game, library(campaign).book, posted, initial={"beast": beast}
    )
    if form.is_valid() or foes.is_valid():
        try:
            with turns.heavy_work(request), repeats.once(request) as is_new:
                if is_new and wants_foes:
                    _make_foes(request, campaign, foes)
                elif is_new:
                    _make(request, campaign, form.cleaned_data)
            return redirect(campaign)
        except Refusal as refusal:
            (foes if wants_foes else form).add_error(None, str(refusal))
    return page(request, "campaigns/npcs.html", at=at, form=form, foes=foes)


# What can be done to several at once: the columns, and the line of history.
TOGETHER: dict[str, tuple[dict[str, Any], str]] = {
    "show": ({"hidden": False}, "Shown to players"),
    "hide": ({"hidden": True, "share_token": None}, HIDDEN),
    "archive": ({"archived": True}, "Archived"),
    "unarchive": ({"archived": False}, "Brought back from the archive"),
    "bin": ({"binned": True, "share_token": None}, "Moved to the bin"),
}


def _together(request: HttpRequest, at: access.Seat) -> str:
    """It is done to those that the page listed, and to no others."""
    act, user = request.POST.get("act", ""), access.user_id(request)
    ids = re.findall("[0-9a-f]{24}", request.POST.get("ids", ""))[: limits.NPCS_AT_ONCE]
    npcs = at.campaign.characters.filter(owner=None, binned=False, pk__in=ids)
    if act == "tag":
        tag = LINE.read(request.POST.get("tag", ""))
        if not tag:
            raise Refusal("Type the tag first.")
        tagged = [
            (id, f"{old}, {tag}".strip(", "))
            for id, old in npcs.values_list("pk", "tags")
            if key(tag) not in map(key, str(old).split(","))
        ]
        for id, tags in [(id, LINE.read(tags)) for id, tags in tagged]:
            npcs.filter(pk=id).update(tags=tags)
        at.campaign.stir()
        return f"Tagged {counted(len(tagged), 'NPC')} {tag}."
    columns, line = TOGETHER[OneOf("thing to do", tuple(TOGETHER)).read(act)]
    chosen = list(npcs.values_list("pk", flat=True))
    for id in chosen:
        saving.write(str(id), user, lambda draft: line, **columns)
        turns.between_writes()
    return f"{line}: {counted(len(chosen), 'NPC')}."


@require_POST
def together(request: HttpRequest, id: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    with turns.heavy_work(request):
        attempt(request, lambda: _together(request, at))
    return redirect(f"{at.campaign.get_absolute_url()}?{request.GET.urlencode()}")
