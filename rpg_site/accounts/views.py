from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from characters import access, limits, turns
from characters.models import Invitation, Site
from characters.pages import page
from characters.visitors import NICKNAME
from rpg_site.accounts import forms, lifecycle
from rpg_site.accounts.models import User, folded
from rules.values import LINE

RECOVERY = signing.Signer(salt="recovery", sep=".")


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return folded(str((credentials or request.POST).get("username", "")))[:160]


def _posted(request: HttpRequest) -> Any:
    # Django normalises a name before it checks its length, which is slow if it is long.
    LINE.read(request.POST.get("username", ""))
    return request.POST if request.method == "POST" else None


def _guest(request: HttpRequest) -> User | None:
    return User.objects.filter(pk=access.signed_in(request) or 0, is_guest=True).first()


def _onward(request: HttpRequest) -> HttpResponse:
    target = request.GET.get("next", "")
    safe = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return redirect(target if safe else "mine")


def sign_in(request: HttpRequest) -> HttpResponse:
    form, guest = auth_forms.AuthenticationForm(request, _posted(request)), _guest(
        request
    )
    form.error_messages = {"invalid_login": "That name and password do not match."}
    if form.is_bound:
        limits.count_use(request, "sign-ins")
    if not form.is_valid():
        return page(request, "accounts/sign_in.html", form=form)
    user: Any = form.get_user()
    if guest:
        lifecycle.absorb(guest, user)
    login(request, user)
    return _onward(request)


def sign_up(request: HttpRequest) -> HttpResponse:
    invited = Invitation.objects.filter(pk=request.session.get("invitation", ""))
    if (
        not settings.MUSTER_OPEN_SIGNUP
        and Site.here().has_had_account
        and not invited.exists()
    ):
        cause = "This Muster is for invited players. Ask your GM for a campaign's link."
        return page(request, "error.html", 403, title="By invitation only", cause=cause)
    form = forms.SignUpForm(_posted(request), instance=_guest(request))
    if form.is_valid():
        limits.count_use(request, "sign-ups")
        user = form.save(commit=False)
        user.is_guest = False
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", "Someone has just taken that name.")
        else:
            login(request, user, "django.contrib.auth.backends.ModelBackend")
            return _onward(request)
    return page(request, "accounts/sign_up.html", form=form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if _guest(request):  # A guest has no way back in.
        return redirect("sign-up")
    logout(request)
    response = redirect("home")
    # The sheets that were kept for use with no signal.
    response["Clear-Site-Data"] = '"storage"'
    return response


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, act = User.objects.get(pk=access.user_id(request)), request.POST.get("act")
    if act:
        limits.count_use(request, "sign-ins")

    def data(name: str) -> Any:
        return request.POST if act == name else None

    password = auth_forms.PasswordChangeForm(user, data("password"))
    password.fields["old_password"].widget.attrs.pop("autofocus")
    password.fields["new_password1"].help_text = ""
    email = forms.EmailForm(
        user, data("email"), prefix="email", initial={"email": user.email}
    )
    delete = forms.DeleteForm(user, data("delete"), prefix="delete")
    if act == "nickname":
        nickname = NICKNAME.read(request.POST.get("nickname", ""))
        User.objects.filter(pk=user.pk).update(nickname=nickname)
        messages.success(request, "Your name is saved.")
    elif password.is_valid():
        update_session_auth_hash(request, password.save())
        messages.success(request, "Your password is changed.")
    elif email.is_valid():
        user.email = email.cleaned_data["email"]
        user.save()
        messages.success(request, "Your e-mail address is saved.")
    elif delete.is_valid():
        with turns.heavy_work(request):
            lifecycle.delete(user)
        logout(request)
        messages.success(request, "Your account and characters are deleted.")
        return redirect("home")
    else:
        return page(
            request,
            "accounts/account.html",
            password=password,
            email=email,
            delete=delete,
            recovery=RECOVERY.sign(user.username) if user.is_guest else "",
        )
    return redirect("account")


def recover(request: HttpRequest, token: str) -> HttpResponse:
    """A guest's link to their work. It lapses when they sign up or in."""
    try:
        guest = User.objects.get(username=RECOVERY.unsign(token), is_guest=True)
    except (signing.BadSignature, User.DoesNotExist):
        raise Http404
    if request.method != "POST":
        count = guest.characters.filter(binned=False).count()
        return page(request, "accounts/recover.html", count=count)
    here = User.objects.filter(pk=access.signed_in(request) or 0).first()
    if here and not here.is_guest:
        lifecycle.absorb(guest, here)
        return redirect("mine")
    if here and here != guest:
        lifecycle.absorb(here, guest)
    login(request, guest, "django.contrib.auth.backends.ModelBackend")
    return redirect("mine")


def reset(request: HttpRequest) -> HttpResponse:
    form = forms.ResetForm(_posted(request))
    if settings.MUSTER_SENDS_MAIL and form.is_valid():
        limits.count_use(request, "password resets")
        form.save(
            domain_override=settings.MUSTER_URL,
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
        )
        messages.success(
            request,
            "If that address has an account, a link is on its way. If none comes, ask"
            " the host.",
        )
        return redirect("sign-in")
    return page(request, "accounts/reset.html", form=form)


class NewPassword(auth_views.PasswordResetConfirmView):
    success_url = reverse_lazy("sign-in")

    def render_to_response(
        self, context: dict[str, Any], **kwargs: Any
    ) -> HttpResponse:
        if not context["validlink"]:
            title = "That link no longer works"
            cause = (
                "A link to reset a password works once, for three days. Ask for another"
                " under Sign in."
            )
            return page(self.request, "error.html", 404, title=title, cause=cause)
        return page(self.request, "accounts/new_password.html", form=context["form"])

    def form_valid(self, form: Any) -> HttpResponse:
        lifecycle.lift_lock_out(form.user)
        messages.success(self.request, "Your password is changed. Sign in with it.")
        return super().form_valid(form)
