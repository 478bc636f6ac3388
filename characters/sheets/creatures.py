"""A creature's own Build: a stat block in which any figure is simply typed."""

from typing import Any

from attrs import evolve
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters import access
from characters.controls import schema_form
from characters.controls.items import Section
from characters.controls.screen import Inputs
from characters.pages import digest_of, go_to, page
from characters.storage import saving
from characters.storage.drafts import Draft
from rules.book import Names
from rules.errors import Refusal
from rules.schema import Record, record_of


def _shape(draft: Draft) -> Record:
    """The part of a character's record that the form has."""
    whole = record_of(draft.game.character_type)
    members = {name: whole.members[name] for name in ("name", "creature", "notes")}
    return Record(dict, members, members, "")


def _typed(draft: Draft, raw: dict[str, Any]) -> Any:
    """A copy of the character. Wounds on locations that it has lost go with them."""
    shape, character = _shape(draft), draft.character
    data = shape.tidy(
        {"creature": {}} | raw, Names(draft.game.book(character.homebrew))
    )
    values = {
        name: shape.members[name].shape.build(value) for name, value in data.items()
    }
    changed = evolve(character, **{"name": "", "notes": ""} | values)
    changed.play = draft.game.play_for(changed)
    return changed


def edit(request: HttpRequest, system: str, id: str) -> HttpResponse:
    grant = access.editable(request, id)
    draft = Draft(grant.record)
    if not draft.character.creature:
        return redirect(grant.record)
    shape, book = _shape(draft), draft.game.book(draft.character.homebrew)
    screen = Inputs(dict(request.POST.lists()), book)

    def version(of: Draft) -> str:
        return digest_of([of.data.get(name) for name in shape.members])

    stored = {name: draft.data[name] for name in shape.members if name in draft.data}
    raw = schema_form.gather(screen, shape, "entry") if request.POST else stored
    items = schema_form.fields(screen, shape, "entry", raw)
    context: dict[str, Any] = {"seen": request.POST.get("seen") or version(draft)}

    def change(latest: Draft) -> str:
        if context["seen"] != version(latest):
            context["seen"] = version(latest)
            raise Refusal(
                "Someone has changed this meanwhile. Save again to replace that."
            )
        latest.character = _typed(latest, raw)
        return "Changed the stat block"

    try:
        context["preview"] = draft.game.derive(_typed(draft, raw))
        if request.POST.get("act") == "save":
            saving.write(grant.record, access.user_id(request), change)
            messages.success(request, "The stat block is saved.")
            return go_to(request, grant.record.get_absolute_url())
    except Refusal as refusal:
        context["error"] = schema_form.mark(refusal, items, "entry")
    hint = "A figure that you type stands. One that is blank is worked out."
    sections = [Section("Stat block", items, hint)]
    return page(
        request, "characters/stat_block.html", grant=grant, sections=sections, **context
    )
