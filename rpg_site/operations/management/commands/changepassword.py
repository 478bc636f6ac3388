from typing import Any

from django.contrib.auth.management.commands import changepassword

from characters.management.owners import owner_named
from rpg_site.accounts import lifecycle
from rpg_site.accounts.models import User


class Command(changepassword.Command):
    help = "Sets a user's password, and lifts any lock-out."

    def handle(self, *args: Any, **options: Any) -> str:
        user = User.objects.get(pk=owner_named(options["username"] or ""))
        result = super().handle(*args, **options | {"username": user.username})
        lifecycle.lift_lock_out(user)
        return str(result)
