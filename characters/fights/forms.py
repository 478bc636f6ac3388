"""The forms that plan an encounter, and that make a batch of foes."""

from random import SystemRandom
from typing import Any

from django import forms

from characters.campaigns.forms import OnceForm, SpecField
from characters.fights.cast import FOES, Plan
from characters.pages import digest_of
from rules.book import Book
from rules.dice import Roller
from rules.fights.files import MOST_FIGHTERS
from rules.fights.variations import kind_of
from rules.game import Game
from rules.names import labelled
from rules.schema import Single, build, plain, record_of
from rules.values import LINE, PROSE, OneOf, Ref, Whole, YesNo


def record_fields(kind: type, book: Book, blank: str) -> dict[str, forms.Field]:
    """An optional field for each key of a flat record."""
    fields: dict[str, forms.Field] = {}
    for name, member in record_of(kind).members.items():
        assert isinstance(member.shape, Single)
        spec, label = member.shape.spec, member.attribute.metadata["label"]
        if isinstance(spec, YesNo):
            fields[name] = forms.BooleanField(label=label, required=False)
        elif isinstance(spec, (OneOf, Ref)):
            names = (
                spec.options
                if isinstance(spec, OneOf)
                else book.shelves[spec.shelves[0]]
            )
            choices = [("", blank), *((each, labelled(each)) for each in names)]
            fields[name] = forms.ChoiceField(
                label=label, choices=choices, required=False
            )
        else:
            fields[name] = SpecField(spec, label=label, required=False)
            fields[name].widget.attrs["placeholder"] = blank
    return fields


def _given(kind: type, cleaned: dict[str, Any]) -> dict[str, Any]:
    names = record_of(kind).members
    return {
        n: cleaned[n]
        for n in names
        if cleaned.get(n) not in ("", None) and cleaned[n] is not False
    }


class QuickFoes(OnceForm):
    count = SpecField(Whole(1, MOST_FIGHTERS), label="How many", initial="1")
    beast = forms.ChoiceField(label="Of")
    name = SpecField(LINE, label="Called", required=False)

    def __init__(self, game: Game, book: Book, posted: Any, **options: Any) -> None:
        super().__init__(posted, auto_id="foe-%s", **options)
        self.game, self.book = game, book
        groups: dict[str, list[tuple[str, str]]] = {}
        for name, beast in sorted(book.shelves["bestiary"].items()):
            groups.setdefault(labelled(beast.group), []).append((name, name))
        self.fields["beast"] = forms.ChoiceField(
            label="Of", choices=sorted(groups.items())
        )
        self.fields["name"].widget.attrs["placeholder"] = "As it is"
        self.fields |= record_fields(game.outfit_type, book, "As it is")

    def foes(self) -> list[Any]:
        asked, game = self.cleaned_data, self.game
        outfit: Any = build(_given(game.outfit_type, asked), game.outfit_type)
        beast = game.outfitted(
            self.book.shelves["bestiary"][asked["beast"]], outfit, self.book
        )
        return copies(game, self.book, beast, asked["count"], asked["name"])


def copies(game: Game, book: Book, beast: Any, count: int, name: str = "") -> list[Any]:
    """Each with its own roll of the entry's dice."""
    roller, made = Roller(SystemRandom()), []
    for _ in range(count):
        character = game.new(
            name=name or beast.name,
            creature=game.specimen(beast, roller, book),
            notes=beast.summary,
        )
        character.homebrew = game.pack_in(book)
        made.append(character)
    return made


class FoesForFight(QuickFoes):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["side"] = SpecField(LINE, label="On the side of", initial=FOES)
        self.fields["hidden"] = forms.BooleanField(
            label="Hidden at first", required=False
        )


class SettingForm(forms.Form):
    name = SpecField(LINE, label="Name")
    range = SpecField(Whole(0, 9999), label="Metres apart at the start", required=False)
    surprised = forms.MultipleChoiceField(
        required=False, widget=forms.CheckboxSelectMultiple
    )
    options = forms.MultipleChoiceField(
        required=False, widget=forms.CheckboxSelectMultiple
    )
    situation = forms.ChoiceField(label="For everyone", required=False)
    loot = SpecField(
        PROSE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="One thing to a line, such as 50 SP or Dagger × 2.",
    )
    notes = SpecField(
        PROSE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text="Only GMs see these.",
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, game: Game, name: str, plan: Plan, posted: Any) -> None:
        setting, kind = plan.setting, game.fight_type
        self.stored = {
            "name": name,
            "range": setting.range,
            "surprised": setting.surprised,
            "options": setting.options,
            "situation": [*setting.situation, ""][0],
            "loot": "\n".join(setting.loot),
            "notes": setting.notes,
        }
        digest = digest_of(self.stored)
        self.is_stale = bool(posted) and posted.get("seen", digest) != digest
        if posted:
            posted = posted.copy()
            posted["seen"] = digest
        super().__init__(
            posted, initial=self.stored | {"seen": digest}, auto_id="set-%s"
        )
        fields: dict[str, Any] = self.fields
        fields["surprised"].choices = [(side, side) for side in plan.sides]
        fields["options"].choices = list(kind.OPTIONS.items())
        situations = [(each, each) for each in kind.situations(game)]
        fields["situation"].choices = [("", "Nothing out of the way"), *situations]
        if not situations:
            del fields["situation"]

    def clean_loot(self) -> list[str]:
        lines = [
            line for line in self.cleaned_data["loot"].splitlines() if line.strip()
        ]
        if len(lines) > 200 or any(len(line) > LINE.longest for line in lines):
            raise forms.ValidationError("Loot is up to 200 lines of 200 characters.")
        return list(map(LINE.read, lines))

    def clean(self) -> None:
        if self.is_stale:
            raise forms.ValidationError(
                "Someone has changed this meanwhile. Look at it in a new tab, or save"
                " again to replace it."
            )

    def apply(self, plan: Plan) -> str:
        asked, setting = self.cleaned_data, plan.setting
        setting.range, setting.notes, setting.loot = (
            asked["range"] or 0,
            asked["notes"],
            asked["loot"],
        )
        setting.surprised, setting.options = asked["surprised"], asked["options"]
        if asked.get("situation", "") != self.stored["situation"]:
            setting.situation = [asked["situation"]] if asked["situation"] else []
        return str(asked["name"])


class TacticsForm(forms.Form):
    who = forms.ChoiceField(label="For")

    def __init__(self, game: Game, plan: Plan, posted: Any) -> None:
        super().__init__(posted, auto_id="tactics-%s")
        self.kind = game.fight_type.tactics_type
        names = [member.name for member in plan.cast]
        self.groups = {
            f"Everyone in {s}": [m.name for m in plan.cast if m.side == s]
            for s in plan.sides
        }
        for name in names:
            if kind_of(name) != name:
                self.groups.setdefault(f"Every {kind_of(name)}", []).append(name)
        self.groups |= {name: [name] for name in names}
        self.fields["who"] = forms.ChoiceField(
            label="For", choices=[(g, g) for g in self.groups]
        )
        self.fields |= record_fields(self.kind, game.base_book, "No change")

    def apply(self, plan: Plan) -> None:
        changes = _given(self.kind, self.cleaned_data)
        for name in self.groups[self.cleaned_data["who"]]:
            member = plan.member(name)
            member.tactics = plain(build(member.tactics | changes, self.kind))
