from django.http import HttpRequest, HttpResponse
from django.urls import path

from benchmarks.sqlite.base import HELD
from characters import access, limits
from rpg_site import urls

limits.PER_HOUR.update(dict.fromkeys(limits.PER_HOUR, 10**9))


def empty(request: HttpRequest) -> HttpResponse:
    access.user_id(request)
    return HttpResponse()


def longest_lock(request: HttpRequest) -> HttpResponse:
    """In seconds, since this was last asked."""
    longest = max(HELD, default=0)
    HELD.clear()
    return HttpResponse(str(longest))


urlpatterns = [
    path("empty/", empty),
    path("longest-lock/", longest_lock),
    *urls.urlpatterns,
]
