"""Reading and writing the journal, and ending the evening."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters import access, limits, repeats, turns
from characters.campaigns.forms import OnceForm, SpecField
from characters.chat import posts
from characters.journal import entries, markdown, recaps
from characters.models import Campaign, Handout, JournalEntry
from characters.pages import confirm, digest_of, page
from rules.errors import Refusal
from rules.values import LINE, Text, Whole

Audience = JournalEntry.Audience
WORDS = Text(markdown.LONGEST, lines=True)


class EntryForm(OnceForm):
    title = SpecField(LINE)
    text = SpecField(
        entries.ENTRY_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 12}),
        help_text="Markdown works: **bold**, *italic*, # headings, - lists and links.",
    )
    audience = forms.ChoiceField(
        label="For", choices=Audience.choices, widget=forms.RadioSelect
    )
    readers = forms.TypedMultipleChoiceField(
        label="The chosen players",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    day = SpecField(Whole(-999_999, 999_999), label="Day")
    picture = forms.FileField(label="A picture, as a handout", required=False)
    no_picture = forms.BooleanField(label="Remove its picture", required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, request: HttpRequest, at: access.Seat, entry: JournalEntry
    ) -> None:
        readers = list(entry.readers.values_list("user", flat=True))
        stored = {
            name: getattr(entry, name) for name in ("title", "text", "audience", "day")
        }
        is_new = entry._state.adding
        digest = "" if is_new else digest_of((stored, readers))
        self.is_stale = request.POST.get("seen", digest) != digest
        posted = request.POST.copy()
        posted["seen"] = digest
        if "recap" in request.GET:
            stored["audience"] = Audience.EVERYONE
        initial = stored | {"readers": readers, "seen": digest}
        super().__init__(
            posted if request.POST else None, request.FILES or None, initial=initial
        )
        fields: dict[str, Any] = self.fields
        players = at.campaign.memberships.filter(is_gm=False).select_related("user")
        fields["readers"].choices = [(seat.user_id, str(seat.user)) for seat in players]
        if (
            len(entry.text) <= WORDS.longest
        ):  # Older notes may be longer, and stay whole.
            fields["text"].spec = WORDS
        if at.is_gm and entry.author_id != access.user_id(request) and entry.author:
            fields["audience"].help_text = (
                f"{entry.author} wrote this, and can read it. If you change who it is"
                " for, it becomes yours."
            )
        if not entry.picture_version:
            del fields["no_picture"]

    def clean(self) -> None:
        if self.is_stale:
            raise forms.ValidationError(
                "Someone has changed this entry meanwhile. Look at it in a new tab, or"
                " save again to replace it."
            )
        asked = self.cleaned_data
        if asked.get("audience") == Audience.CHOSEN and not asked.get("readers"):
            self.add_error("readers", "Tick at least one.")
        if asked.get("audience") == Audience.EVERYONE and asked.get("readers"):
            self.add_error(
                "audience",
                "Players are ticked below. Choose them here too, or untick them.",
            )


@require_safe
def journal(request: HttpRequest, id: str) -> HttpResponse:
    at, query = access.seat(request, id), request.GET.get("q", "")[:200]
    found = access.journal(request, at).select_related("author").defer("words")
    for word in entries.searchable(query).split()[:8]:
        found = found.filter(words__contains=word)
    ordered = found.order_by("-day", "-written").prefetch_related("readers__user")
    shown = Paginator(ordered, 20).get_page(request.GET.get("page", 1))
    return page(request, "campaigns/journal.html", at=at, entries=shown, query=query)


def _save(
    request: HttpRequest, at: access.Seat, entry: JournalEntry, asked: dict[str, Any]
) -> None:
    limits.count_use(request, "journal entries")
    was_open = entry.audience == Audience.EVERYONE and not entry._state.adding
    with turns.heavy_work(request):
        jpeg = (
            entries.handout_from(asked["picture"].read()) if asked["picture"] else None
        )
        entries.fill(entry, asked["title"], asked["text"])
    user = access.user_id(request)
    if asked["audience"] not in (entry.audience, Audience.EVERYONE):
        # A writer can always read their own, which would undo the GM's choice.
        entry.author_id = user
    entry.audience, entry.day = asked["audience"], asked["day"]
    entry.picture_version = "" if asked.get("no_picture") else entry.picture_version
    entries.store(
        entry, asked["readers"] if entry.audience == Audience.CHOSEN else (), jpeg
    )
    if entry.since and entry.audience == Audience.EVERYONE and not was_open:
        lines = [
            markdown.unescaped(line.lstrip("# ")) for line in entry.text.splitlines()
        ]
        posts.post(at.campaign, "recaps", entry.title, list(filter(None, lines)))


def write(request: HttpRequest, id: str, token: str = "") -> HttpResponse:
    """An entry is its author's to change, and any GM's."""
    at, user = access.seat(request, id), access.user_id(request)
    entry = JournalEntry(campaign=at.campaign, author_id=user, day=at.campaign.day)
    entry.audience = Audience.GM if at.is_gm else Audience.EVERYONE
    if token:
        entry = get_object_or_404(access.journal(request, at), pk=token)
        if not (at.is_gm or entry.author_id == user):
            raise Http404
    if token and request.POST.get("act") == "delete":
        confirm(
            request, f"Delete {entry.title}?", "Delete it", "This cannot be undone."
        )
        entry.delete()
        return redirect("journal", id)
    form = EntryForm(request, at, entry)
    if form.is_valid():
        try:
            with repeats.once(request) as is_new:
                if is_new:
                    _save(request, at, entry, form.cleaned_data)
            return redirect("journal", id)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return page(
        request, "campaigns/journal_entry.html", at=at, form=form, is_new=not token
    )


@require_safe
def handout(request: HttpRequest, id: str, token: str) -> HttpResponse:
    readable = access.journal(request, access.seat(request, id)).filter(pk=token)
    jpeg = get_object_or_404(Handout, entry__in=readable).jpeg
    return HttpResponse(
        bytes(jpeg), "image/jpeg", headers={"Cache-Control": "private, no-cache"}
    )


@require_POST
def end_evening(request: HttpRequest, id: str) -> HttpResponse:
    """The recap is the GM's alone until they have read it over."""
    at = access.gm_seat(request, id)
    campaign, since = at.campaign, at.campaign.evening_began
    if request.POST.get("began") != since.isoformat():
        messages.error(request, "That evening has been ended already.")
        return redirect("journal", id)
    entry = JournalEntry(
        campaign=campaign,
        author_id=access.user_id(request),
        day=campaign.day,
        audience=Audience.GM,
        since=since,
    )
    number = campaign.journal.filter(since__isnull=False).count() + 1
    with turns.heavy_work(request):
        entries.fill(entry, f"Evening {number}", recaps.drafted(campaign, since))
    with transaction.atomic():
        unended = Campaign.objects.filter(pk=id, evening_began=since)
        if not unended.update(evening_began=entry.written):
            return redirect("journal", id)
        entries.store(entry)
    messages.success(request, "Here is a draft. Nobody else sees it until you save it.")
    return redirect(f"{reverse('journal-entry', args=[id, entry.pk])}?recap")
