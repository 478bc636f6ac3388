from django.http import HttpRequest, HttpResponse
from django.urls import path

from characters import access, limits
from rpg_site import urls

limits.PER_HOUR.update(dict.fromkeys(limits.PER_HOUR, 10**9))


def empty(request: HttpRequest) -> HttpResponse:
    access.user_id(request)
    return HttpResponse()


urlpatterns = [path("empty/", empty), *urls.urlpatterns]
