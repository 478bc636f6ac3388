"""One request to a step: merge its fields, press its button, and draw it again."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest

from characters import access, saving, undoing
from characters.builder.controls import Button, Field, Option, Section, walk
from characters.builder.form import Form, Table
from characters.builder.merging import Merge, saved_fields
from characters.kit import Step
from characters.models import Character, Revision, new_id
from rules.errors import Refusal
from rules.values import Whole


class CampaignTable(Table):
    def __init__(self, view: access.View) -> None:
        assert view.record.campaign
        self.view = view
        self.campaign_url = view.record.campaign.get_absolute_url()
        self.is_gm = view.is_gm

    def opponents(self) -> list[Option]:
        return [Option(id, name) for id, name in access.opponents(self.view)]

    def skills_of(self, opponent: str) -> dict[str, int]:
        return dict(Character.objects.values_list("skills", flat=True).get(pk=opponent))


def press(sections: Iterable[Any], name: str) -> str | None:
    items = walk(sections)
    button = next((b for b in items if isinstance(b, Button) and b.name == name), None)
    if button is None:
        raise Refusal(
            "That is no longer possible: things have changed since the page loaded."
        )
    for item in items:
        if isinstance(item, Field) and item.name == "dice":
            item.get()
    return button.run()


class Session:
    def __init__(
        self, request: HttpRequest, system: str, id: str, step: Step, in_play: bool
    ) -> None:
        self.request, self.system, self.id = request, system, id
        self.step, self.in_play = step, in_play
        source = request.POST if request.method == "POST" else request.GET
        self.posted = dict(source.lists())
        self.act = request.POST.get("act", "")
        self.token = access.posted_id(request, "token")
        verb, _, name = self.act.partition(":")
        self.merge = Merge(
            self.posted, name * (verb == "keep"), name * (verb == "drop")
        )
        self.presses = verb not in ("", "keep", "drop", "go")
        self.outcome: Revision | None = None
        self.refusal = ""

    def form(self, draft: saving.Draft) -> Form:
        table = CampaignTable(self.view) if draft.record.campaign else Table()
        return Form(
            draft.game, self.posted, draft.character, draft.sheet, draft.roller, table
        )

    def _open(self, lock: bool = False) -> None:
        self.view = access.editable(self.request, self.id, lock)
        if self.view.record.system != self.system:
            raise Http404

    def load(self) -> None:
        self._open()
        self.draft = saving.Draft(self.view.record)

    def save(self) -> None:
        """Fields and the button are two writes: a refused button keeps the typing."""
        try:
            if not self.presses or self._has_edits():
                self._write(self._merge_fields, "")
            if self.presses:
                self._press()
        except Refusal as refusal:
            self.refusal = str(refusal)
            self.load()

    def _has_edits(self) -> bool:
        return any(
            "\n".join(self.posted.get(name, ())) != before
            for name, before in self.merge.seen().items()
        )

    def _write(self, change: saving.Change, request: str) -> None:
        with transaction.atomic():
            self._open(lock=True)
            self.draft = saving.write(
                self.view.record,
                access.user_id(self.request),
                change,
                request=request,
                logged=self.in_play,
            )

    def _merge_fields(self, draft: saving.Draft) -> str | None:
        def own_save() -> bool:
            """Whether the last write came from this page, whose reply was then lost."""
            last = draft.record.history.filter(number=draft.record.revision)
            return bool(self.token) and last.filter(request=self.token).exists()

        form = self.form(draft)
        draft.request = self.token
        return self.merge.apply(form, self.step.build(form), own_save)

    def _press(self) -> None:
        verb, _, number = self.act.partition(":")
        if verb == "undo":
            self._open()
            self.draft = undoing.undo(
                self.id, access.user_id(self.request), Whole(1, 10**9).read(number)
            )
        else:
            digest = hashlib.sha256(self.act.encode()).hexdigest()[:32]
            self._write(self._run_button, self.token and f"{self.token}:{digest}")
        self.view = self.view._replace(record=self.draft.record)
        self.outcome = self.draft.entry
        # The button may have changed a field that was typed in just before.
        self.merge.leftovers = {
            n: v for n, v in self.merge.leftovers.items() if v.seen is not None
        }

    def _run_button(self, draft: saving.Draft) -> str | None:
        form = self.form(draft)
        sections = self.step.build(form)
        draft.secret = form.secret
        return press(sections, self.act)

    def sections(self) -> list[Section]:
        form = self.form(self.draft)
        form.used = self.outcome is not None
        sections = self.step.build(form)
        self.merge.redraw(sections)
        return sections


def hidden_fields(sections: list[Section]) -> dict[str, str]:
    seen = {field.name: field.seen for field in saved_fields(sections)}
    return {"token": new_id(), "seen": json.dumps(seen, ensure_ascii=False)}
