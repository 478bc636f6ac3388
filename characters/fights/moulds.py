"""Each fighter's character and figures, kept from one move to the next. Without this,
every move of a fight of twenty would derive twenty sheets."""

import json
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from characters.fights.cast import Member
from characters.models import Campaign, Character
from characters.storage import documents
from characters.storage.drafts import Draft
from rules.game import Game
from rules.schema import build, plain, record_of

MOST_KEPT = 250  # more than the largest fight. Each is about 100 KB.


class Mould(NamedTuple):
    character: Any  # never changed
    play: dict[str, Any]
    known: dict[Hashable, Any]  # See `rules.fights.encounter.Entrant`.

    def cast(self, play: dict[str, Any] | None, gains: list[Any] | None) -> Any:
        """A character for a fight to change, as it is stored or as a fight left it."""
        character = self.character
        steps = character.advancement[:]
        if gains is not None:
            steps = record_of(type(character)).members["advancement"].shape.build(gains)
        state = build(self.play if play is None else play, type(character.play))
        return evolve(character, play=state, advancement=steps)


_kept: dict[Hashable, Mould] = {}


def _keep(mark: Hashable, mould: Mould) -> Mould:
    _kept[mark] = mould
    for old in list(_kept)[:-MOST_KEPT] if len(_kept) > MOST_KEPT + 50 else ():
        _kept.pop(old, None)
    return mould


def _mould(character: Any, known: dict[Hashable, Any] | None = None) -> Mould:
    return Mould(character, plain(character.play), {} if known is None else known)


def of_foe(game: Game, member: Member) -> Mould:
    assert member.data
    return _kept.get(member.id) or _keep(
        member.id, _mould(documents.opened(game, member.data))
    )


def _terms(campaign: Campaign) -> Hashable:
    return campaign.homebrew_version, json.dumps(campaign.rules)


def of_characters(
    campaign: Campaign, revisions: dict[str, int]
) -> dict[str, tuple[int, Mould]]:
    """Each with the revision that it is of. A damaged character is left out."""
    terms, found = _terms(campaign), {}
    for id, revision in revisions.items():
        if mould := _kept.get((id, revision, terms)):
            found[id] = revision, mould
    missing = revisions.keys() - found.keys()
    rows = Character.objects.defer("own_terms", "skills", "summary")
    for record in rows.filter(pk__in=missing, campaign=campaign) if missing else ():
        record.campaign = campaign
        with suppress(documents.Damaged):
            mould = _mould(Draft(record).character)
            found[record.pk] = record.revision, _keep(
                (record.pk, record.revision, terms), mould
            )
    return found


def follow(campaign: Campaign, record: Character, character: Any, old: Mould) -> None:
    """After a move, which leaves what is known of a fighter's figures good."""
    terms = _terms(campaign)
    _kept.pop((record.pk, record.revision - 1, terms), None)
    unchanging = evolve(character, advancement=character.advancement[:])
    _keep((record.pk, record.revision, terms), _mould(unchanging, old.known))
