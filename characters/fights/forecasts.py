"""The forecast on an encounter's page, and its replays."""

from functools import partial
from random import Random
from typing import Any

from attrs import Factory, define
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from characters import access, limits, turns
from characters.fights import queue
from characters.fights.bouts import Bout
from characters.models import Character, Encounter, Forecast
from characters.pages import digest_of, page, pulse_reply
from characters.storage.summaries import edition
from rules.errors import Refusal
from rules.fights import files, variations
from rules.fights.forecast import Arena

NOW = "now"


@define
class Outlook:
    """All that the page shows of forecasts."""

    seen: str
    busy: bool = False
    refusal: str = ""
    now: dict[str, Any] | None = None
    party: list[str] = Factory(list)
    kinds: list[str] = Factory(list)
    changes: dict[str, str] = Factory(dict)
    change: str = ""
    changed: dict[str, Any] | None = None
    kind: str = ""
    difficulty: str = "fair"
    curve: dict[str, Any] | None = None
    difficulties = variations.DIFFICULTIES

    @property
    def advice(self) -> int:
        assert self.curve
        verdicts = {count: verdict for count, *_, verdict in self.curve["points"]}
        return variations.best_number(verdicts, self.difficulty)


def digest(row: Encounter) -> str:
    """Changes whenever a forecast might."""
    sheets = Character.objects.filter(pk__in=row.sheets.split()).order_by("pk")
    terms = row.campaign and (row.campaign.homebrew_version, row.campaign.rules)
    return digest_of(
        (row.revision, list(sheets.values_list("pk", "revision")), terms, edition())
    )


def _pulse(row: Encounter, now: str) -> str:
    return digest_of(
        (now, list(row.forecasts.order_by("pk").values_list("pk", "updated")))
    )


def warm_up() -> None:
    transaction.on_commit(queue.start)


def _answers(
    request: HttpRequest, row: Encounter, now: str, questions: list[str]
) -> dict[str, Forecast]:
    """Asks what has not been asked of these fighters. What is stale is cancelled."""
    found, heard = {}, timezone.now() - queue.SILENCE
    for job in row.forecasts.all():
        is_alive = job.finished or (job.updated > heard and job.question in questions)
        if job.digest == now and is_alive:
            found[job.question] = job
        else:
            job.delete()
    for question in questions:
        if question not in found:
            limits.count_use(request, "forecasts")
            queue.check_room()
            found[question] = row.forecasts.create(question=question, digest=now)
            transaction.on_commit(
                partial(queue.start, Forecast.objects.get(pk=found[question].pk))
            )
    return found


def outlook(request: HttpRequest, bout: Bout) -> Outlook:
    row, now = bout.row, digest(bout.row)
    found = Outlook("")
    if bout.fight.decided or row.stage == Encounter.Stage.ENDED:
        found.seen = _pulse(row, now)
        return found
    encounter, asked = bout.encounter(), request.GET
    found.party = [
        e.name for e in encounter.entrants if e.side == encounter.entrants[0].side
    ]
    found.kinds, found.changes = variations.foe_kinds(encounter), variations.changes(
        encounter
    )
    found.change = asked.get("if", "") if asked.get("if") in found.changes else ""
    found.kind = asked.get("balance", "") if asked.get("balance") in found.kinds else ""
    if asked.get("difficulty") in found.difficulties:
        found.difficulty = asked["difficulty"]
    questions = {NOW: "now"}
    questions |= {f"if:{found.change}": "changed"} if found.change else {}
    questions |= {f"balance:{found.kind}": "curve"} if found.kind else {}
    try:
        jobs = _answers(request, row, now, list(questions))
    except Refusal as refusal:
        found.refusal, jobs = str(refusal), {}
    for question, attribute in questions.items() if jobs else ():
        answer = jobs[question].answer or {}
        found.busy = found.busy or not jobs[question].finished
        found.refusal = answer.get("refusal", found.refusal)
        setattr(
            found, attribute, answer if answer and "refusal" not in answer else None
        )
    stamps = sorted((job.pk, job.updated) for job in jobs.values())
    found.seen = digest_of((now, stamps)) if jobs else _pulse(row, now)
    return found


@require_safe
def pulse(request: HttpRequest, id: str) -> HttpResponse:
    row = access.gm_ringside(request, id).encounter
    return pulse_reply(request, _pulse(row, digest(row)))


@require_safe
def replay(request: HttpRequest, id: str, slug: str) -> HttpResponse:
    side = access.gm_ringside(request, id)
    row = side.encounter
    job = row.forecasts.filter(question=NOW, digest=digest(row)).first()
    if not (job and job.answer and job.answer.get(slug) is not None) or slug not in (
        "typical",
        "disaster",
    ):
        raise Refusal("The fighters have changed. Look at the new forecast first.")
    with turns.heavy_work(request):
        # Through its file, just as the forecast had it.
        encounter = files.encounter_from(files.file_data(Bout(row).encounter()))
        lines = Arena(encounter, Random(), queue.seed_of(job), telling=True).replay(
            job.answer[slug]
        )
    return page(
        request,
        "fights/replay.html",
        side=side,
        encounter=row,
        lines=lines[:5000],
        kind=slug,
    )
