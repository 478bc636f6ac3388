"""A campaign's homebrew, by form and as a pack."""
import json
from collections.abc import Callable
from typing import Any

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
from characters.kit import kit_for
from characters.pages import attempt, download, go_to, page
from rules import documents, homebrew
from rules.errors import Refusal, Unreadable
from rules.files import file_stems, game_of
from rules.game import FORMAT
from rules.homebrew import Pack
from rules.names import counted, key
from rules.schema import plain, record_of


@transaction.atomic
def _change(
    request: HttpRequest, at: access.Seat, edit: Callable[[Pack], Pack]
) -> None:
    campaign = members.locked(at.campaign)
    pack = edit(campaign.homebrew)
    campaign.homebrew_json = json.dumps(pack, ensure_ascii=False)
    limits.refuse_over(
        len(campaign.homebrew_json.encode()), limits.HOMEBREW_BYTES, "bytes of homebrew"
    )
    campaign.rules = homebrew.rules_within(campaign.game, campaign.rules, pack)
    campaign.save(update_fields=["homebrew_json", "rules"])
    members.spread(campaign, access.user_id(request), "The GM changed the homebrew")


def _without(pack: Pack, kind: str, name: str) -> Pack:
    return pack | {
        kind: [entry for entry in pack.get(kind, []) if entry["name"] != name]
    }


def _upload(request: HttpRequest, at: access.Seat) -> str:
    file, game = request.FILES.get("pack"), at.campaign.game
    if file is None:
        raise Refusal("Choose a pack to upload.")
    limits.count_use(request, "uploads")
    with documents.opened(str(file.name), file.read(documents.MOST_BYTES + 1)) as raw:
        if isinstance(raw, dict) and "system" in raw and game_of(raw) is not game:
            raise Unreadable(f"This pack is not for {game.title}.", ("system",))
        lists = (
            {k: v for k, v in raw.items() if key(k) not in ("format", "system")}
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
                at.campaign.game, _without(pack, kind, name)
            ),
        )
    except Unreadable as error:
        raise Refusal(
            f"Other homebrew still needs {name}: {'.'.join(map(str, error.path[:3]))}."
        )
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
    return download(text.encode(), f"{file_stems([campaign.name])[0]}-homebrew.yaml")


def entry(request: HttpRequest, id: str, kind: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    game, pack = at.campaign.game, at.campaign.homebrew
    members_of_pack: dict[str, Any] = record_of(game.pack_type).members
    if kind not in members_of_pack:
        raise Http404
    shape, book = members_of_pack[kind].shape.item, homebrew.book_with(game, pack)
    form, error = Form(game, dict(request.POST.lists()), book=book), ""
    old = (request.POST or request.GET).get("edit", "")
    if request.method == "POST":
        raw = schema_form.gather(form, shape, "entry")
    else:
        original = book.shelves[kind].get(old or request.GET.get("copy", ""))
        raw = plain(original) if original else {}
        if original and not old:
            raw = raw | {"name": f"{original.name}, variant", "aliases": []}

    def put(pack: Pack) -> Pack:
        others = _without(pack, kind, old)
        return homebrew.read_pack(game, others | {kind: [*others[kind], raw]})

    if request.POST.get("act") == "save":
        try:
            _change(request, at, put)
            messages.success(request, f"Saved {raw['name']}.")
            return go_to(request, reverse("homebrew", args=[id]))
        except Refusal as refusal:
            error = schema_form.in_words(refusal, shape, skip=2)
    hint = "Give it the name of one of the book's entries to replace that entry."
    sections = [
        Section(
            kit_for(game.key).shelves[kind],
            schema_form.fields(form, shape, "entry", raw),
            hint,
        )
    ]
    return page(
        request, "campaigns/entry.html", at=at, sections=sections, old=old, error=error
    )
