"""A campaign's homebrew, by form and as a pack."""
import json
from typing import Any, cast

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import access, limits, turns
from characters.campaigns.changes import MOST_NAMED, Change, Effect
from characters.controls import schema_form
from characters.controls.items import Section
from characters.controls.screen import Inputs
from characters.kit import kit_for
from characters.models import Campaign
from characters.pages import attempt, confirm, digest_of, download, go_to, page
from characters.storage.terms import Terms, library
from rules import documents, homebrew
from rules.book import Book, Names, Shelf
from rules.errors import Refusal, Unreadable, quoted
from rules.files import file_stem, game_of
from rules.game import FORMAT, Game
from rules.homebrew import Pack
from rules.names import counted, key
from rules.schema import Record, Several, Shape, plain, record_of
from rules.values import LINE


def _proposed(campaign: Campaign, pack: Pack, renamed: dict[str, str]) -> Change:
    turns.give_way()
    rules = homebrew.rules_within(campaign.game, campaign.rules, pack, renamed)
    turns.give_way()
    return Change.to(campaign, rules, pack)


def _make(request: HttpRequest, change: Change) -> None:
    change.make(access.user_id(request), "The GM changed the homebrew")


def _named(effects: list[Effect]) -> list[str]:
    more = ["And others."] if effects[MOST_NAMED:] else []
    return [*map(str, effects[:MOST_NAMED]), *more]


def _uploaded(request: HttpRequest) -> tuple[str, bytes]:
    if "tidied" in request.POST:  # It has come back from the page that asked.
        return "pack.json", request.POST["tidied"].encode()
    file = request.FILES.get("pack")
    if file is None:
        raise Refusal("Choose a pack to upload.")
    return str(file.name), file.read(documents.MOST_BYTES + 1)


def _upload(request: HttpRequest, campaign: Campaign) -> str:
    limits.count_use(request, "uploads")
    game, pack = campaign.game, library(campaign).pack
    with documents.opened(*_uploaded(request)) as raw:
        if isinstance(raw, dict):
            if "system" in raw and game_of(raw) is not game:
                raise Unreadable(f"This pack is not for {game.title}.", ("system",))
            raw = {
                k: v for k, v in raw.items() if key(k[:20]) not in ("format", "system")
            }
        new = record_of(game.pack_type).tidy(raw)
        limits.check_homebrew(json.dumps(new, ensure_ascii=False))
        homebrew.refuse_repeats(new)
        # The new entries go first, so that an error's line is theirs.
        homebrew.read_pack(
            game, homebrew.merged(new, homebrew.merged(pack, new)), turns.give_way
        )
        both = homebrew.read_pack(game, homebrew.merged(pack, new), turns.give_way)
        clashes = homebrew.clashes(pack, both)
        if clashes and "replace" not in request.POST:
            raise Unreadable(
                f"This would replace your {', '.join(clashes[:10])}. Tick the box to"
                " allow that."
            )
    change = _proposed(campaign, both, {})
    if effects := _named(change.preview()):
        question = "This pack changes some characters. Take it in?"
        confirm(request, question, "Take in the pack", *effects, tidied=json.dumps(new))
    _make(request, change)
    return f"Took in {counted(sum(map(len, new.values())), 'entry')}."


def _remove(request: HttpRequest, campaign: Campaign) -> str:
    kind, _, name = request.POST["remove"].partition(":")
    game, pack = campaign.game, library(campaign).pack
    if (kind, name) not in homebrew.names_in(pack):
        raise Refusal(f"{quoted(name)} has been removed already.")
    try:
        rest = homebrew.read_pack(
            game, homebrew.without(pack, [(kind, name)]), turns.give_way
        )
    except Unreadable as error:
        raise Refusal(
            f"Other homebrew still needs {name}: {'.'.join(map(str, error.path[:3]))}."
        )
    change = _proposed(campaign, rest, {})
    result = "Characters that use it keep their own copy."
    if name in game.base_book.shelves[kind]:
        result = f"{name} goes back to being the book's."
    confirm(request, f"Remove {name}?", "Remove it", result, *_named(change.preview()))
    _make(request, change)
    return f"Removed {name}. {result}"


def shelves(request: HttpRequest, id: str) -> HttpResponse:
    at = (access.gm_seat if request.method == "POST" else access.seat)(request, id)
    if request.method == "POST":
        act = _remove if "remove" in request.POST else _upload
        with turns.heavy_work(request):
            attempt(request, lambda: act(request, at.campaign))
        return redirect("homebrew", id)
    game, pack = at.campaign.game, _visible(at)
    book = Terms.of(at.campaign).book(npc=at.is_gm)
    titles = kit_for(game.key).shelves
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


def _visible(at: access.Seat) -> Pack:
    pack = library(at.campaign).pack
    return pack if at.is_gm else homebrew.open_part(pack)


@require_safe
def pack_file(request: HttpRequest, id: str) -> FileResponse:
    at = access.seat(request, id)
    with turns.heavy_work(request):
        heading = {"format": FORMAT, "system": at.campaign.system}
        text = documents.as_yaml(heading | _visible(at))
    return download(text.encode(), f"{file_stem(at.campaign.name)}-homebrew.yaml")


def _entry_as_first_shown(request: HttpRequest, shelf: Shelf[Any]) -> dict[str, Any]:
    if original := shelf.get(request.GET.get("edit", "")):
        return plain(original)
    if original := shelf.get(request.GET.get("copy", "")):
        return plain(original) | {"name": f"{original.name}, variant", "aliases": []}
    return {}


def entry(request: HttpRequest, id: str, kind: str) -> HttpResponse:
    at = access.gm_seat(request, id)
    campaign, game = at.campaign, at.campaign.game
    lists = record_of(game.pack_type).members
    if kind not in lists:
        raise Http404
    shape, own = cast(Several, lists[kind].shape).item, library(campaign)
    screen = Inputs(dict(request.POST.lists()), own.book)
    old = (request.POST or request.GET).get("edit", "")
    if request.POST:
        raw = schema_form.gather(screen, shape, "entry")
    else:
        raw = _entry_as_first_shown(request, own.book.shelves[kind])
        raw |= {"secret": True} if kind == "bestiary" and not old else {}
    items = schema_form.fields(screen, cast(Record, shape), "entry", raw)

    version = digest_of(own.book.homebrew_entries.get((kind, old)))
    act, seen = request.POST.get("act", ""), request.POST.get("seen") or version
    context: dict[str, object] = {"old": old, "seen": seen}
    try:
        if act.startswith("save") and seen != version:
            context["seen"] = version
            raise Refusal(
                "Another GM has changed this entry meanwhile. Look at it in a new tab,"
                " or save again to replace it."
            )
        if act.startswith("save"):
            with turns.heavy_work(request):
                others = homebrew.without(own.pack, [(kind, old)])
                pack = homebrew.read_pack(
                    game, others | {kind: [*others.get(kind, []), raw]}, turns.give_way
                )
                change = _proposed(campaign, pack, {old: raw.get("name", old)})
                effects = change.preview()
                digest = digest_of((raw, effects))
                if not effects or act == f"save:{digest}":
                    _make(request, change)
                    _announce(request, change.new.library.book, kind, raw["name"])
                    return go_to(request, reverse("homebrew", args=[id]))
            context |= {"effects": effects, "digest": digest}
    except Refusal as refusal:
        context["error"] = schema_form.mark(refusal, items, "entry", skip=2)
    if kind == "bestiary":
        context |= _preview(game, own.book, shape, raw)
    hint = "Give it the name of one of the book's entries to replace that entry."
    sections = [Section(kit_for(game.key).shelves[kind], items, hint)]
    return page(
        request, "campaigns/entry.html", 200, at=at, sections=sections, **context
    )


def _preview(
    game: Game, book: Book, shape: Shape, raw: dict[str, Any]
) -> dict[str, Any]:
    """An average specimen of an entry, as far as it has been typed."""
    try:
        beast = shape.build(shape.tidy({"name": "New creature"} | raw, Names(book)))
    except Unreadable as error:
        return {"preview_fault": error.cause}
    creature = game.new(name=beast.name, creature=game.specimen(beast, None, book))
    creature.homebrew = game.pack_in(book)
    return {"preview": game.derive(creature)}


def _announce(request: HttpRequest, book: Book, kind: str, name: str) -> None:
    saved = book.shelves[kind].find(LINE.read(name))
    assert saved
    messages.success(request, f"Saved {saved.name}.")
    if caution := saved.caution(book):
        messages.warning(request, caution)
