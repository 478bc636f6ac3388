"""One request to a step: merge its inputs, press its button, and draw it again."""

import hashlib
import json

from django.http import Http404, HttpRequest

from characters import access
from characters.controls.items import Button, Section, walk
from characters.controls.merging import Merge, saved_fields
from characters.controls.screen import DICE, SECRET, AnyScreen, Screen
from characters.controls.table import Table
from characters.kit import Step
from characters.models import Revision, new_id
from characters.steps.campaign_table import CampaignTable
from characters.steps.helping import help_with
from characters.storage import acting, saving, undoing
from characters.storage.drafts import Draft
from rules.actions import Action
from rules.dice import Faces
from rules.errors import Refusal, Unreadable
from rules.values import Whole

NUMBER = Whole(1, 10**9)


class StepRequest:
    def __init__(
        self, request: HttpRequest, system: str, id: str, step: Step, in_play: bool
    ) -> None:
        self.request, self.step, self.in_play = request, step, in_play
        self.user = access.user_id(request)
        self.grant = access.editable(request, id)
        if self.grant.record.system != system:
            raise Http404
        self.draft = Draft(self.grant.record)
        source = request.POST if request.method == "POST" else request.GET
        self.posted = dict(source.lists())
        self.act = request.POST.get("act", "")
        self.verb, _, self.object = self.act.partition(":")
        self.token = access.posted_id(request, "token")
        self.merge = Merge(self.posted)
        if self.verb == "keep":
            self.merge.keep = self.object
        elif self.verb == "drop":
            self.merge.drop = self.object
        self.outcome: Revision | None = None
        self.refusal = ""
        self.table = (
            CampaignTable(self.grant) if self.grant.record.campaign else Table()
        )

    def screen(self, draft: Draft, merged: bool) -> AnyScreen:
        screen: AnyScreen = Screen(
            draft.game, self.posted, draft.sheet, draft.roller, self.table
        )
        screen.merged = merged
        return screen

    def save(self) -> None:
        """Inputs and the button are two writes: a refused button keeps the typing."""
        try:
            if self.merge.has_edits():
                self._write(self._merge_inputs, "")
            if self.verb not in ("", "keep", "drop", "go"):
                self._press()
        except Refusal as refusal:
            self.refusal = str(refusal)
            self._adopt(
                Draft(access.editable(self.request, self.grant.record.pk).record)
            )

    def _adopt(self, draft: Draft) -> None:
        self.draft, self.grant = draft, self.grant._replace(record=draft.record)

    def _write(self, change: saving.Change, request: str) -> None:
        record = self.grant.record
        self._adopt(
            saving.write(
                record, self.user, change, request=request, logged=self.in_play
            )
        )

    def _merge_inputs(self, draft: Draft) -> str | None:
        def own_save() -> bool:
            """Whether the last write came from this page, whose reply was then lost."""
            last = draft.record.history.filter(number=draft.record.revision)
            return bool(self.token) and last.filter(request=self.token).exists()

        screen = self.screen(draft, merged=False)
        draft.request = self.token
        return self.merge.apply(screen, self.step.build(screen), own_save)

    def _press(self) -> None:
        if self.verb == "undo":
            number = NUMBER.read(self.object)
            self._adopt(
                undoing.undo(self.grant.record, self.user, number, self.grant.is_gm)
            )
        else:
            digest = hashlib.sha256(self.act.encode()).hexdigest()[:32]
            self._write(self._run_button, self.token and f"{self.token}:{digest}")
        self.outcome = self.draft.entry
        # The button may have changed an input that was typed in just before.
        self.merge.leftovers = {
            n: v for n, v in self.merge.leftovers.items() if v.seen is not None
        }

    def typed_dice(self) -> list[int]:
        try:
            return Faces().read(self.request.POST.get(DICE, ""))
        except Unreadable as error:
            raise Refusal(f"Real dice: {error.cause}")

    def _run_button(self, draft: Draft) -> str | None:
        draft.roller.typed = self.typed_dice()
        draft.secret = self.grant.is_gm and bool(self.request.POST.get(SECRET))
        if self.verb == "again":
            return acting.again(draft, self.grant, NUMBER.read(self.object))
        if self.verb in ("allow", "decline"):
            return acting.answer(draft, self.grant, self.object, self.verb == "allow")
        items = walk(self._with_help(self.screen(draft, merged=True)))
        for item in items:
            if isinstance(item, Button) and item.name == self.act:
                result = item.run()
                if isinstance(result, Action):
                    return acting.perform(draft, self.grant, result)
                return result
        raise Refusal(
            "That is no longer possible: things have changed since the page loaded."
        )

    def _with_help(self, screen: AnyScreen) -> list[Section]:
        sections = self.step.build(screen)
        if self.step.owns or self.step.fills:
            sections.insert(0, help_with(screen, self.step))
        return sections

    def sections(self) -> list[Section]:
        screen = self.screen(self.draft, merged=True)
        screen.used, screen.events = self.outcome is not None, self.draft.events
        sections = self._with_help(screen)
        self.merge.redraw(sections)
        return sections


def hidden_fields(sections: list[Section]) -> dict[str, str]:
    seen = {field.name: field.seen for field in saved_fields(sections)}
    return {"token": new_id(), "seen": json.dumps(seen, ensure_ascii=False)}
