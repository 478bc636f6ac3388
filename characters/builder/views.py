"""The steps of creation and the tabs of play."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from characters.builder.controls import Field, Section, walk
from characters.builder.session import Session, hidden_fields
from characters.kit import Kit, Step, kit_for
from characters.pages import page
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
    session = Session(request, system, id, current, mode == "play")
    if request.method == "POST":
        session.save()
    else:
        session.load()
    destination = session.act[3:] if session.act.startswith("go:") else ""
    if (
        session.merge.clean
        and not session.refusal
        and any(s.slug == destination for s in steps)
    ):
        return redirect("step", system, id, mode, destination)
    sheet, sections = session.draft.sheet, session.sections()
    index = steps.index(current)
    response = page(
        request,
        "builder/step.html",
        view=session.view,
        session=session,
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
    session.draft.hand_over()
    return response


def _issues(
    kit: Kit, current: Step, sheet: Sheet, sections: Sequence[Section]
) -> dict[str, Any]:
    """Problems go beside their field, or else at the top of their step."""
    places = {
        item.name if isinstance(item, Field) else getattr(item, "where", "")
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
    return {"problems": problems, "broken": broken, "todo": todo}
