"""The steps of creation and the tabs of play."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from characters.controls.items import Input, Section, walk
from characters.kit import Kit, Step, kit_for
from characters.pages import go_to, page
from characters.steps.requests import StepRequest, hidden_fields
from characters.storage import acting
from rules.sheet import Sheet


@require_http_methods(["GET", "HEAD", "POST"])
def step(
    request: HttpRequest, system: str, id: str, mode: str, slug: str
) -> HttpResponse:
    kit = kit_for(system)
    steps = kit.play if mode == "play" else kit.creation
    current = next((step for step in steps if step.slug == slug), None)
    if current is None:
        raise Http404
    visit = StepRequest(request, system, id, current, mode == "play")
    if mode == "build" and "creature" in visit.draft.data:
        return go_to(request, reverse("stat-block", args=[system, id]))
    if request.method == "POST":
        visit.save()
    going = visit.verb == "go" and any(s.slug == visit.object for s in steps)
    if going and visit.merge.clean and not visit.refusal:
        return redirect("step", system, id, mode, visit.object)

    sheet, sections = visit.draft.sheet, visit.sections()
    index = steps.index(current)
    return page(
        request,
        "builder/step.html",
        grant=visit.grant,
        visit=visit,
        second_chance=acting.second_chance(visit.outcome),
        waiting=visit.table.waiting() if mode == "play" else (),
        kit=kit,
        mode=mode,
        steps=steps,
        current=current,
        before=steps[index - 1] if index else None,
        after=steps[index + 1] if index + 1 < len(steps) else None,
        sheet=sheet,
        sections=sections,
        hidden=hidden_fields(sections),
        **(_issues(kit, current, sheet, sections) if mode == "build" else {}),
    )


def _issues(
    kit: Kit, current: Step, sheet: Sheet, sections: Sequence[Section]
) -> dict[str, Any]:
    """Problems go beside their field, or else at the top of their step."""
    places = {
        item.name if isinstance(item, Input) else getattr(item, "where", "")
        for item in walk(sections)
    }
    problems: dict[str, list[str]] = {}
    broken: Counter[str] = Counter()
    for issue in sheet.problems:
        owner = kit.step_for(issue.where)
        broken[owner.slug] += 1
        if issue.where in places or (owner is current and current.owns):
            place = issue.where if issue.where in places else ""
            problems.setdefault(place, []).append(issue.message)
    todo: dict[str, list[str]] = {}
    for issue in sheet.todo:
        todo.setdefault(kit.step_for(issue.where).slug, []).append(issue.message)
    first = next((p for p in sheet.problems if kit.step_for(p.where) is current), None)
    return {
        "problems": problems,
        "broken": broken,
        "todo": todo,
        "first_problem": first,
    }
