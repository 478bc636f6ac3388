import datetime
import unicodedata
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone

from characters.models import Site, known_as, new_id


def folded(name: str) -> str:
    """User names match without regard to case or surrounding spaces."""
    return (
        unicodedata.normalize("NFKC", name[:200]).strip().casefold().replace("\x00", "")
    )


def today() -> datetime.date:
    return timezone.now().date()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(handle=folded(username or ""))

    def create_guest(self) -> "User":
        guest = self.model(username=f"guest-{new_id()}", is_guest=True)
        guest.set_unusable_password()
        guest.save()
        return guest


class User(AbstractBaseUser):
    username = models.CharField(
        "name", max_length=40, unique=True, validators=[UnicodeUsernameValidator()]
    )
    handle = models.CharField(max_length=160, unique=True)
    email = models.EmailField("e-mail address", blank=True)
    nickname = models.CharField("what to call you", max_length=40, blank=True)
    is_guest = models.BooleanField(default=False)
    last_seen = models.DateField(default=today)

    objects = UserManager()
    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return known_as(self.pk, self.username, self.nickname, self.is_guest)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.handle = folded(self.username)
        super().save(*args, **kwargs)
        if not self.is_guest and not Site.here().has_had_account:
            Site.objects.update(has_had_account=True)
