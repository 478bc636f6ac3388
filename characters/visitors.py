"""Turns a visitor into a guest, at the first thing that they make."""

from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model, login
from django.http import HttpRequest

from characters import access, limits
from rules.errors import Refusal
from rules.values import Text

NICKNAME = Text(40)


def visitor(request: HttpRequest) -> int:
    """The user's id. A visitor becomes a guest: a user with no name or password."""
    if not request.user.is_authenticated:
        if not settings.MUSTER_OPEN_SIGNUP:
            raise Refusal(
                "This Muster is for invited players. Sign in, or ask your GM for a"
                " link."
            )
        limits.count_use(request, "new guests")
        manager: Any = get_user_model().objects
        login(
            request, manager.create_guest(), "django.contrib.auth.backends.ModelBackend"
        )
    return access.user_id(request)
