"""A campaign's homebrew, by form and as a pack."""
import json
from collections.abc import Callable
from typing import Any, cast

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access, limits
from characters.builder import schema_form
from characters.builder.controls import Section
from characters.builder.form import Form
from characters.campaigns import members
from characters.campaigns.forms import digest_of
from characters.kit import kit_for
from characters.models import Campaign
from characters.pages import attempt, download, go_to, page
from rules import documents, homebrew
from rules.book import Shelf
from rules.errors import Refusal, Unreadable
from rules.files import file_stem, game_of
from rules.game import FORMAT
from rules.homebrew import Pack
from rules.names import counted, key
from rules.schema import plain, record_of
from rules.values import LINE


@transaction.atomic
def _change(
    request: HttpRequest,
    at: access.Seat,
    edit: Callable[[Pack], Pack],
    renamed: dict[str, str] | None = None,
) -> None:
    campaign = members.locked(at.campaign)
    game, pack = campaign.game, edit(campaign.homebrew)
    gone = homebrew.names_in(campaign.homebrew) - homebrew.names_in(pack)
    restored = [
        (kind, name) for kind, name in gone if name in game.base_book.shelves[kind]
    ]
    campaign.homebrew_json = json.dumps(pack, ensure_ascii=False)
    limits.check_homebrew(campaign.homebrew_json)
    campaign.rules = homebrew.rules_within(game, campaign.rules, pack, renamed or {})
    campaign.save(update_fields=["homebrew_json", "rules"])
    members.spread(
        campaign, access.user_id(request), "The GM changed the homebrew", restored
    )


def _upload(request: HttpRequest, at: access.Seat) -> str:
    file, game = request.FILES.get("pack"), at.campaign.game
    if file is None:
        raise Refusal("Choose a pack to upload.")
    limits.count_use(request, "uploads")
    with documents.opened(str(file.name), file.read(documents.MOST_BYTES + 1)) as raw:
        if isinstance(raw, dict) and "system" in raw and game_of(raw) is not game:
            raise Unreadable(f"This pack is not for {game.title}.", ("system",))
        lists = (
            {k: v for k, v in raw.items() if key(k[:20]) not in ("format", "system")}
            if isinstance(raw, dict)
            else raw
        )
        new = record_of(game.pack_type).tidy(lists)

        def add(pack: Pack) -> Pack:
            homebrew.refuse_repeats(new)
            # The new entries go first, so that an error's line is theirs.
            homebrew.read_pack(game, homebrew.merged(new, homebrew.merged(pack, new)))
            both = homebrew.read_pack(game, homebrew.merged(pack, new))
            clashes = homebrew.clashes(pack, both)
            if clashes and "replace" not in request.POST:
                raise Unreadable(
                    f"This would replace your {', '.join(clashes[:10])}. Tick the box"
                    " to allow that."
                )
            return both

        _change(request, at, add)
    return f"Took in {counted(sum(map(len, new.values())), 'entry')}."


def _remove(request: HttpRequest, at: access.Seat) -> str:
    kind, _, name = request.POST["remove"].partition(":")
    try:
        _change(
            request,
            at,
            lambda pack: homebrew.read_pack(
                at.campaign.game, homebrew.without(pack, [(kind, name)])
            ),
        )
    except Unreadable as error:
        raise Refusal(
            f"Other homebrew still needs {name}: {'.'.join(map(str, error.path[:3]))}."
        )
    if name in at.campaign.game.base_book.shelves.get(kind, ()):
        return f"{name} is the book's again."
    return f"Removed {name}. Characters that use it keep their own copy."


def shelves(request: HttpRequest, id: str) -> HttpResponse:
    at = (access.gm_seat if request.method == "POST" else access.seat)(request, id)
    if request.method == "POST":
        attempt(
            request,
            lambda: (_remove if "remove" in request.POST else _upload)(request, at),
        )
        return redirect("homebrew", id)
    game, pack = at.campaign.game, at.campaign.homebrew
    book, titles = homebrew.book_with(game, pack), kit_for(game.key).shelves
    lists = [
        (
            kind,
            titles[kind],
            [book.shelves[kind][e["name"]] for e in pack.get(kind, [])],
            book.shelves[kind],
        )
        for kind in record_of(game.pack_type).members
    ]
    return page(request, "campaigns/homebrew.html", at=at, lists=lists)


@require_safe
def pack_file(request: HttpRequest, id: str) -> FileResponse:
    campaign = access.seat(request, id).campaign
    text = documents.as_yaml(
        {"format": FORMAT, "system": campaign.system, **campaign.homebrew}
    )
    return download(text.encode(), f"{file_stem(campaign.name)}-homebrew.yaml")


def _entry_as_first_shown(request: HttpRequest, shelf: Shelf[Any]) -> dict[str, Any]:
    if original := shelf.get(request.GET.get("edit", "")):
        return plain(original)
    if original := shelf.get(request.GET.get("copy", "")):
        return plain(original) | {"name": f"{original.name}, variant", "aliases": []}
    return {}


def entry(request: HttpRequest, id: str, kind: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    game, lists = at.campaign.game, record_of(at.campaign.game.pack_type).members
    if kind not in lists:
        raise Http404
    shape, book = cast(Any, lists[kind].shape).item, homebrew.book_with(
        game, at.campaign.homebrew
    )
    form, old = Form(game, dict(request.POST.lists()), book=book), (
        request.POST or request.GET
    ).get("edit", "")
    raw = (
        schema_form.gather(form, shape, "entry")
        if request.POST
        else _entry_as_first_shown(request, book.shelves[kind])
    )

    def version(pack: Pack) -> str:
        return digest_of(
            [entry for entry in pack.get(kind, []) if entry["name"] == old]
        )

    seen, error = request.POST.get("seen") or version(at.campaign.homebrew), ""

    def put(pack: Pack) -> Pack:
        nonlocal seen
        if seen != version(pack):
            seen = version(pack)
            raise Refusal(
                "Another GM has changed this entry meanwhile. Look at it in a new tab,"
                " or save again to replace it."
            )
        others = homebrew.without(pack, [(kind, old)])
        return homebrew.read_pack(game, others | {kind: [*others.get(kind, []), raw]})

    items = schema_form.fields(form, shape, "entry", raw)
    if request.POST.get("act") == "save":
        try:
            _change(request, at, put, {old: raw.get("name", old)})
            _announce(request, Campaign.objects.get(pk=id), kind, raw["name"])
            return go_to(request, reverse("homebrew", args=[id]))
        except Refusal as refusal:
            error = schema_form.mark(refusal, items, "entry", skip=2)
    hint = "Give it the name of one of the book's entries to replace that entry."
    sections = [Section(kit_for(game.key).shelves[kind], items, hint)]
    return page(
        request,
        "campaigns/entry.html",
        at=at,
        sections=sections,
        old=old,
        seen=seen,
        error=error,
    )


def _announce(request: HttpRequest, campaign: Campaign, kind: str, name: str) -> None:
    book = homebrew.book_with(campaign.game, campaign.homebrew)
    saved = book.shelves[kind].find(LINE.read(name))
    assert saved
    messages.success(request, f"Saved {saved.name}.")
    if caution := saved.caution(book):
        messages.warning(request, caution)
