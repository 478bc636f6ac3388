import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms

from rpg_site.accounts.models import User, folded

log = logging.getLogger("muster")
POSTMAN = ThreadPoolExecutor(1)
EMAIL_HELP = "Optional. It is used only to reset your password."


class SignUpForm(auth_forms.UserCreationForm):
    class Meta:
        model = User
        fields = ("username", "email")
        help_texts = {
            "username": "What your group will see. No spaces.",
            "email": EMAIL_HELP,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = {}
        self.fields[
            "password1"
        ].help_text = "Eight characters or more, and hard to guess."
        self.fields["password2"].help_text = ""
        if not settings.MUSTER_SENDS_MAIL:
            del self.fields["email"]

    def clean_username(self) -> str:
        name = str(self.cleaned_data["username"])
        if User.objects.filter(handle=folded(name)).exists():
            raise forms.ValidationError("Someone here has that name already.")
        return name


class ResetForm(auth_forms.PasswordResetForm):
    def get_users(self, email: str) -> Iterator[User]:
        return iter(User.objects.filter(email__iexact=email, is_guest=False))

    def send_mail(self, *args: Any, **kwargs: Any) -> None:
        """In the background: a slow or failed reply would show who has an account."""
        send = super().send_mail

        def attempt() -> None:
            try:
                send(*args, **kwargs)
            except Exception as error:
                log.error("A password reset was not sent: %r", error)

        POSTMAN.submit(attempt)


class PasswordCheck(forms.Form):
    """Asks for the password before something grave. A guest has none."""

    password = forms.CharField(
        label="Your password", widget=forms.PasswordInput, strip=False
    )

    def __init__(self, user: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> str:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
        return ""


class EmailForm(PasswordCheck):
    email = forms.EmailField(
        label="E-mail address", required=False, help_text=EMAIL_HELP, max_length=254
    )


class DeleteForm(PasswordCheck):
    sure = forms.BooleanField(label="Delete my characters and their history")
