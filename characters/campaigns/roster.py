"""The party at a glance: the roster, its skills and its rolls."""
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from characters import access
from characters.kit import kit_for
from characters.models import STATES, Campaign, known_as, state_of
from characters.pages import page, pulse_reply
from rules.names import key, search_words, sort_key

ROWS_AT_ONCE = 250
COMPARED_AT_ONCE = 20
COLUMNS = (
    "id",
    "name",
    "owner_id",
    "owner__username",
    "owner__nickname",
    "owner__is_guest",
    "summary",
    "approved",
    "review_note",
    "hidden",
    "tags",
)


class Row(NamedTuple):
    """Holds only what this user may see, so no search or sort can give more away."""

    id: str
    name: str
    player: str
    is_npc: bool
    opens: bool
    headline: str = ""
    figures: Sequence[tuple[str, str]] = ()
    state: str = ""
    condition: str = ""
    tags: Sequence[str] = ()
    outside_homebrew: Sequence[str] = ()


def rows_for(
    request: HttpRequest, at: access.Seat, archived: bool = False
) -> list[Row]:
    me, sharing, rows = access.user_id(request), at.campaign.sharing, []
    for (
        id,
        name,
        owner,
        username,
        nickname,
        guest,
        summary,
        approved,
        note,
        hidden,
        tags,
    ) in access.roster(at, archived).values_list(*COLUMNS):
        npc, full = owner is None, at.is_gm or owner == me
        player = known_as(owner, username, nickname, guest)
        if npc:
            player = "Hidden NPC" if hidden else "NPC"
        opens = full or (not npc and sharing == Campaign.Sharing.SHEET)
        if not full and (npc or sharing == Campaign.Sharing.NAMES):
            rows.append(Row(id, name, player, npc, opens))
            continue
        labels = (
            [tag.strip() for tag in tags.split(",") if tag.strip()] if at.is_gm else []
        )
        state = state_of(summary, approved, note if full else "")
        rows.append(
            Row(
                id,
                name,
                player,
                npc,
                opens,
                summary["headline"],
                summary["figures"],
                state,
                summary["condition"],
                labels,
                summary["outside_homebrew"],
            )
        )
    return sorted(rows, key=lambda row: (row.is_npc, sort_key(row.name), row.id))


def tags_of(rows: Sequence[Row]) -> list[str]:
    """Each tag once, however it is spelt."""
    spellings = {key(tag): tag for row in reversed(rows) for tag in row.tags}
    return sorted(spellings.values(), key=sort_key)


def tagged(rows: Sequence[Row], tag: str) -> list[Row]:
    return [row for row in rows if key(tag) in map(key, row.tags)]


def _size(figure: str) -> float:
    """`80% Sling` is 80, and `+1D4` its average."""
    found = re.match(r"([+-]?\d+)(?:D(\d+))?", figure)
    return int(found[1]) * (int(found[2] or 1) + 1) / 2 if found else float("-inf")


def _order(column: str) -> Callable[[Row], Any]:
    if column in ("name", "player"):
        return lambda row: sort_key(getattr(row, column))
    if column == "state":
        ranks = {state: rank for rank, state in enumerate((*STATES, ""))}
        return lambda row: ranks.get(row.state, -1)
    return lambda row: -_size(dict(row.figures).get(column, ""))


def found(rows: list[Row], request: HttpRequest) -> list[Row]:
    tag, words = key(request.GET.get("tag", "")[:200]), search_words(
        request.GET.get("q", "")
    )
    if tag:
        rows = tagged(rows, tag)
    if words:
        plain = [sort_key(word) for word in words]
        texts = [
            sort_key(
                key(
                    " ".join(
                        [r.name, r.player, r.headline, r.state, r.condition, *r.tags]
                    )
                )
            )
            for r in rows
        ]
        rows = [
            row for row, text in zip(rows, texts) if all(word in text for word in plain)
        ]
    if column := request.GET.get("sort", ""):
        rows = sorted(rows, key=_order(column), reverse="reverse" in request.GET)
    return rows


@require_safe
def roster(request: HttpRequest, id: str) -> HttpResponse:
    at = access.seat(request, id)
    seen, archived = (
        access.campaign_pulse(at),
        at.is_gm and "archived" in request.GET,
    )
    everyone = rows_for(request, at, archived)
    return page(
        request,
        "campaigns/roster.html",
        at=at,
        kit=kit_for(at.campaign.system),
        seen=seen,
        waiting=access.proposals(request, at)
        .filter(receiver__owner_id=request.user.pk)
        .exists(),
        archived=archived,
        fights=access.encounters(at)
        .filter(stage="running")
        .only("name", "campaign")[:3],
        anyone=bool(everyone),
        has_party=any(not row.is_npc for row in everyone),
        rows=Paginator(found(everyone, request), ROWS_AT_ONCE).get_page(
            request.GET.get("page", 1)
        ),
        labels=next(
            ([label for label, _ in row.figures] for row in everyone if row.figures), []
        ),
        tags=tags_of(everyone),
        invitation=at.campaign.invitations.order_by("created").first()
        if at.is_gm
        else None,
    )


@require_safe
def pulse(request: HttpRequest, id: str) -> HttpResponse:
    return pulse_reply(request, access.campaign_pulse(access.seat(request, id)))


@require_safe
def skills(request: HttpRequest, id: str) -> HttpResponse:
    at = access.seat(request, id)
    if not at.sees_sheets:
        raise Http404
    npcs = at.is_gm and "npcs" in request.GET
    records = access.roster(at).filter(owner__isnull=npcs)
    names = sorted(
        records.values_list("id", "name"), key=lambda pair: sort_key(pair[1])
    )
    shown = Paginator(names, COMPARED_AT_ONCE).get_page(request.GET.get("page", 1))
    held = dict(records.values_list("id", "skills"))
    best: dict[str, int] = {}
    for values in held.values():
        best |= {
            skill: max(value, best.get(skill, value)) for skill, value in values.items()
        }
    columns = [held.get(id, {}) for id, _ in shown]
    lines = [
        (skill, best[skill], [values.get(skill) for values in columns])
        for skill in sorted(
            {skill for values in columns for skill in values}, key=sort_key
        )
    ]
    return page(
        request, "campaigns/skills.html", at=at, shown=shown, lines=lines, npcs=npcs
    )
