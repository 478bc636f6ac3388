"""Portraits in the database."""
from collections.abc import Iterable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from characters.models import Character, Portrait, new_id
from characters.storage import saving
from characters.storage.drafts import Draft


def portraits_of(records: Iterable[Character]) -> dict[str, bytes]:
    ids = [record.pk for record in records if record.portrait_version]
    return {id: bytes(row.jpeg) for id, row in Portrait.objects.in_bulk(ids).items()}


def set_portrait(id: str, author: int, jpeg: bytes | None) -> None:
    def store() -> None:
        Portrait.objects.filter(pk=id).delete()
        if jpeg:
            Portrait.objects.create(pk=id, jpeg=jpeg)

    def change(draft: Draft) -> str:
        draft.with_the_write.append(store)
        return "Set the portrait" if jpeg else "Removed the portrait"

    saving.write(id, author, change, portrait_version=new_id() if jpeg else "")


def response(record: Character) -> HttpResponse:
    jpeg = bytes(get_object_or_404(Portrait, pk=record.pk).jpeg)
    return HttpResponse(
        jpeg, "image/jpeg", headers={"Cache-Control": "private, max-age=86400"}
    )
