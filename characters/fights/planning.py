"""An encounter's plan: who is in it, its setting, and its forecast."""

from collections.abc import Callable
from itertools import cycle, islice
from random import SystemRandom
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from characters import access, limits, repeats
from characters.campaigns.roster import rows_for, tagged, tags_of
from characters.fights import endings, forecasts, forms, moving, presses
from characters.fights.bouts import Bout
from characters.fights.cast import FOES, PARTY, Plan
from characters.fights.moving import Done
from characters.models import Encounter
from characters.pages import confirm, page
from characters.storage.terms import library
from rules.book import Book
from rules.dice import Roller
from rules.errors import Refusal
from rules.fights.variations import kind_of
from rules.names import counted, listed
from rules.values import LINE, OneOf, Whole


def book_for(row: Encounter) -> Book:
    book: Book = library(row.campaign).book if row.campaign else row.game.base_book
    return book


class Planner:
    """One request to the page. Each `_do` method is one of its buttons."""

    def __init__(self, request: HttpRequest, side: access.Ringside) -> None:
        self.request, self.side, self.row = request, side, side.encounter
        self.verb, _, self.object = request.POST.get("act", "").partition(":")
        self.user, self.game, self.book = (
            access.user_id(request),
            self.row.game,
            book_for(self.row),
        )
        plan, beast = Plan.read(self.row.plan), request.GET.get("beast", "Bandit")
        self.foes = forms.FoesForFight(
            self.game, self.book, self._for("foes"), initial={"beast": beast}
        )
        self.setting = forms.SettingForm(
            self.game, self.row.name, plan, self._for("setting")
        )
        self.tactics = forms.TacticsForm(self.game, plan, self._for("tactics"))

    def _for(self, verb: str) -> Any:
        return self.request.POST if self.verb == verb else None

    def act(self) -> HttpResponse | None:
        """None shows the page again, with what was typed."""
        action = getattr(self, f"_do_{self.verb}", None)
        form = (
            getattr(self, self.verb, None)
            if self.verb in ("foes", "setting", "tactics")
            else None
        )
        if action is None or (form and not form.is_valid()):
            return None
        try:
            with repeats.once(self.request) as is_new:
                response: HttpResponse | None = action() if is_new else None
        except Refusal as refusal:
            messages.error(self.request, str(refusal))
            if form:
                return None
            response = None
        return response or redirect("fight-plan", self.row.pk)

    def _change(self, change: Callable[[Bout], str]) -> None:
        def replan(bout: Bout) -> Done:
            if bout.row.stage == Encounter.Stage.ENDED:
                raise Refusal(
                    "This fight has ended. Run it again, or take it up again."
                )
            self.line = change(bout)
            return moving.replan(bout, self.line)

        moving.write(self.row, self.user, replan)
        messages.success(self.request, f"{self.line}.")

    def _added(self, names: list[str]) -> str:
        if not names:
            raise Refusal("They are in the encounter already.")
        return (
            "Added"
            f" {listed(names) if len(names) < 6 else counted(len(names), 'fighter')}"
        )

    def _add_foes(self, foes: list[Any], side: str, hidden: bool = False) -> None:
        def add(bout: Bout) -> str:
            plan = bout.plan
            return self._added(
                plan.add_foes(self.game, foes, plan.side_named(side), hidden=hidden)
            )

        self._change(add)

    def _do_foes(self) -> None:
        asked = self.foes.cleaned_data
        self._add_foes(self.foes.foes(), asked["side"], asked["hidden"])

    def _do_characters(self) -> None:
        if not self.side.seat:
            raise Refusal("Only a campaign's fights can take its characters.")
        roster, who = access.roster(self.side.seat), self.request.POST.get("who", "")
        if who == "party":
            chosen = roster.filter(owner__isnull=False)
        elif who.startswith("tag:"):
            chosen = roster.filter(
                pk__in=[
                    r.id
                    for r in tagged(rows_for(self.request, self.side.seat), who[4:204])
                ]
            )
        else:
            chosen = roster.filter(pk=access.posted_id(self.request, "who"))
        records = list(chosen.only("name", "owner").order_by("name")[:201])
        side = LINE.read(self.request.POST.get("side", ""))
        side = side or (PARTY if records and records[0].owner_id else FOES)
        self._change(
            lambda b: self._added(
                b.plan.add_characters(records, b.plan.side_named(side))
            )
        )

    def _do_random(self) -> HttpResponse:
        table = OneOf("table", tuple(self.game.encounter_tables())).read(
            self.request.POST.get("table", "")
        )
        texts, met = self.game.roll_encounter(table, Roller(SystemRandom()))
        return show(self.request, self, rolled=texts, met=met)

    def _do_meet(self) -> None:
        foes = []
        for pair in self.request.POST.getlist("met")[:10]:
            count, _, name = pair.partition(" ")
            if beast := self.book.shelves["bestiary"].get(name):
                foes += forms.copies(
                    self.game, self.book, beast, Whole(1, 200).read(count)
                )
        self._add_foes(foes, FOES)

    def _do_remove(self) -> None:
        def remove(bout: Bout) -> Done:
            return presses.remove(bout, [self.object])

        moving.write(self.row, self.user, remove)

    def _do_hide(self) -> None:
        self._veil(True)

    def _do_reveal(self) -> None:
        self._veil(False)

    def _veil(self, hidden: bool) -> None:
        def change(bout: Bout) -> Done:
            if bout.is_planned:
                bout.plan.member(self.object).hidden = hidden
                return moving.replan(bout)
            if bout.pending or not bout.is_running:
                raise Refusal(
                    "That cannot be done just now. Look at the fight's screen."
                )
            return moving.play(bout, {"by": self.object, "set": {"hidden": hidden}})

        moving.write(self.row, self.user, change)

    def _do_number(self) -> None:
        """As many of one kind of foe as a forecast has advised."""
        text, _, kind = self.object.partition(":")
        wanted = Whole(1, 200).read(text)

        def change(bout: Bout) -> str:
            plan = bout.plan
            present = [
                m
                for m in plan.cast
                if kind_of(m.name) == kind
                and m.side != plan.sides[0]
                and m.name in bout.members
            ]
            if not present:
                raise Refusal(f"No {kind} is in the encounter any more.")
            plan.cast = [
                member for member in plan.cast if member not in present[wanted:]
            ]
            for model in islice(cycle(present), max(0, wanted - len(present))):
                character = bout.moulds[model.name].cast({}, None)
                character.name = kind
                plan.add_foes(self.game, [character], model.side, tactics=model.tactics)
            return f"There are now {wanted} of {kind}"

        self._change(change)

    def _do_setting(self) -> None:
        def change(bout: Bout) -> str:
            bout.row.name = self.setting.apply(bout.plan)
            return "The setting is saved"

        self._change(change)

    def _do_tactics(self) -> None:
        def change(bout: Bout) -> str:
            self.tactics.apply(bout.plan)
            return "The tactics are set"

        self._change(change)

    def _do_start(self) -> HttpResponse:
        moving.write(
            self.row, self.user, lambda b: endings.start(b, self.object != "own")
        )
        return redirect(self.row)

    @transaction.atomic
    def _do_copy(self) -> HttpResponse:
        """Its foes are fresh. With `start`, it is the same fight again."""
        limits.count_use(self.request, "encounters")
        row, again = self.row, self.object == "start"
        home = {"campaign": row.campaign, "owner_id": row.owner_id}
        name = row.name if again else f"{row.name[:190]}, copy"
        copy = moving.create(Plan.read(row.plan), name, row.system, **home)
        if again:
            moving.write(copy, self.user, lambda bout: endings.start(bout, True))
        return redirect(copy)

    def _do_delete(self) -> HttpResponse:
        result = (
            "Its foes and its log go for good. Wounds stay on the characters' sheets."
        )
        confirm(self.request, f"Delete {self.row.name}?", "Delete it", result)
        moving.delete(self.row)
        return (
            redirect("encounters", self.row.campaign_id)
            if self.row.campaign_id
            else redirect("home")
        )


def show(request: HttpRequest, planner: Planner, **more: Any) -> HttpResponse:
    side = planner.side
    bout = Bout(side.encounter)
    others = []
    if side.seat:
        rows = [
            r for r in rows_for(request, side.seat) if r.id not in side.encounter.sheets
        ]
        others = (
            [("party", "The whole party")] if any(not r.is_npc for r in rows) else []
        )
        others += [(f"tag:{tag}", f"All tagged {tag}") for tag in tags_of(rows)]
        others += [(row.id, row.name) for row in rows[:500]]
    return page(
        request,
        "fights/plan.html",
        side=side,
        encounter=side.encounter,
        bout=bout,
        planner=planner,
        others=others,
        outlook=forecasts.outlook(request, bout),
        **more,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HttpRequest, id: str) -> HttpResponse:
    planner = Planner(request, access.gm_ringside(request, id))
    response = planner.act() if request.method == "POST" else None
    return response or show(request, planner)
