"""The plain forms of a campaign."""
from typing import Any

from django import forms

from characters.models import Campaign, new_id
from characters.pages import digest_of
from characters.visitors import NICKNAME
from rules.errors import Unreadable
from rules.games import GAMES
from rules.values import LINE, PROSE, Spec, Whole


class SpecField(forms.CharField):
    """Reads its value just as a file's would be read."""

    def __init__(self, spec: Spec, **options: Any) -> None:
        super().__init__(**options)
        self.spec = spec

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.spec.read(text) if text else text
        except Unreadable as error:
            raise forms.ValidationError(error.cause)


def notes_field(spec: Spec) -> SpecField:
    return SpecField(
        spec,
        label="Secret notes",
        help_text="Only GMs see these.",
        required=False,
        widget=forms.Textarea({"rows": 6}),
    )


class SharedForm(forms.Form):
    """Edits a row that several GMs may have open. A stale edit is shown, not saved."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, row: Any, posted: Any = None) -> None:
        self.stored = {
            name: getattr(row, name) for name in self.base_fields if name != "seen"
        }
        self.digest = digest_of(self.stored)
        self.is_stale = bool(posted) and posted.get("seen", self.digest) != self.digest
        super().__init__(
            posted and posted.dict() | {"seen": self.digest},
            initial=self.stored | {"seen": self.digest},
        )

    def clean(self) -> None:
        for name, theirs in self.stored.items() if self.is_stale else ():
            if self.cleaned_data.get(name, theirs) != theirs:
                self.add_error(
                    name,
                    f"Meanwhile this was saved as “{theirs}”. Save again to replace"
                    " that.",
                )

    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.stored}


class OnceForm(forms.Form):
    """Carries the token by which `repeats.once` knows it again."""

    token = forms.CharField(widget=forms.HiddenInput, required=False, initial=new_id)


class NewCampaign(OnceForm):
    name = SpecField(LINE, label="Name")
    system = forms.ChoiceField(
        label="Game", choices=[(key, game.title) for key, game in GAMES.items()]
    )


class FirstCampaign(NewCampaign):
    """For someone who would otherwise be known to their players as Guest 2."""

    nickname = SpecField(
        NICKNAME, label="What should players call you?", required=False
    )


class Settings(SharedForm):
    name = SpecField(LINE, label="Name")
    sharing = forms.ChoiceField(
        label="What players see of each other's characters",
        choices=Campaign.Sharing.choices,
    )
    day = SpecField(
        Whole(-999_999, 999_999),
        label="Today is day",
        help_text="Passing days moves it on.",
    )


class CharacterNotes(SharedForm):
    tags = SpecField(
        LINE,
        label="Tags",
        required=False,
        help_text="With commas between. Only GMs see them.",
    )
    secret_notes = notes_field(PROSE)
