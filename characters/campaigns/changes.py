"""A GM's change to the house rules or homebrew: whom it affects, and making it."""

import json
import logging
from collections.abc import Iterator
from itertools import islice

from attrs import frozen
from django.db import transaction
from django.http import Http404

from characters import limits, turns
from characters.campaigns import members
from characters.models import Campaign, Character, new_id
from characters.storage import documents, saving
from characters.storage.drafts import Draft, rows
from characters.storage.terms import Data, Library, Terms, keep
from rules import homebrew
from rules.book import Label
from rules.errors import Refusal
from rules.homebrew import Pack
from rules.names import key, sort_key
from rules.sheet import differences

MOST_NAMED = 50


@frozen
class Effect:
    name: str
    news: list[str]

    def __str__(self) -> str:
        more = f" And {len(self.news) - 4} more." if self.news[4:] else ""
        return f"{self.name}: {' '.join(self.news[:4])}{more}"


@frozen
class Change:
    campaign: Campaign
    old: Terms
    new: Terms

    @classmethod
    def to(cls, campaign: Campaign, rules: Data, pack: Pack | None = None) -> "Change":
        old, game = Terms.of(campaign), campaign.game
        homebrew.check_secrets(game, rules, old.library.pack if pack is None else pack)
        if pack is None:
            return cls(campaign, old, Terms(game, rules, old.library, old.restored))
        limits.check_homebrew(json.dumps(pack, ensure_ascii=False))
        gone = homebrew.names_in(old.library.pack) - homebrew.names_in(pack)
        restored = {(k, name) for k, name in gone if name in game.base_book.shelves[k]}
        library = Library.of(game, pack)
        return cls(campaign, old, Terms(game, rules, library, old.restored | restored))

    def _concerned(self) -> list[str]:
        """The ids of the characters that it might alter, the players' first."""
        turns.give_way()
        old, new = self.old.library.book, self.new.library.book
        changed: set[Label] = {
            label
            for label in old.homebrew_entries | new.homebrew_entries
            if old.homebrew_entries.get(label) != new.homebrew_entries.get(label)
        }
        found: list[tuple[int | None, str, str]]
        records = Character.objects.filter(campaign=self.campaign)
        everyone = self.old.rules != self.new.rules or changed & (
            old.pervasive | new.pervasive
        )
        if everyone:
            listed = records.values_list("owner_id", "name", "pk")
            found = [(owner, name, str(id)) for owner, name, id in listed]
        else:
            keys = {(kind, key(name)) for kind, name in changed}
            users = records.filter(document__contains='"homebrew":').iterator(50)
            found = [
                (record.owner_id, record.name, str(record.pk))
                for record in turns.politely(users)
                if keys & _carried(record)
            ]
        found.sort(key=lambda row: (row[0] is None, sort_key(row[1])))
        return [id for _, _, id in found]

    def _effects(self) -> Iterator[Effect]:
        game = self.campaign.game
        for record in turns.politely(_records(self._concerned())):
            try:
                data = documents.data_of(record)
                before = game.derive(documents.character_of(record, data, self.old))
            except documents.Damaged:
                continue
            try:
                character = documents.opened(game, data, self.new, not record.owner_id)
                documents.stored(game, character, in_campaign=True)
            except Refusal as refusal:
                raise Refusal(f"This would not work for {record.name}: {refusal}")
            if news := differences(before, game.derive(character)):
                where = " (archived)" if record.archived or record.binned else ""
                yield Effect(record.name + where, news)

    def preview(self) -> list[Effect]:
        """One more than can be named, if there are that many."""
        effects = self._effects()
        if self.new.library is not self.old.library:
            effects = iter(list(effects))  # Homebrew must be seen to work for everyone.
        return list(islice(effects, MOST_NAMED + 1))

    def make(self, author: int, line: str) -> None:
        ids, text = self._concerned(), json.dumps(
            self.new.library.pack, ensure_ascii=False
        )
        with transaction.atomic():
            now = members.locked(self.campaign)
            if (now.rules, now.homebrew_version) != (
                self.campaign.rules,
                self.campaign.homebrew_version,
            ):
                raise Refusal("Another GM has just changed the campaign. Try again.")
            earlier = (now.unspread or {}).get("ids", [])
            now.rules = self.new.rules
            now.unspread = {
                "author": author,
                "line": line,
                "ids": list(dict.fromkeys([*ids, *earlier])),
                "restored": sorted(self.new.restored),
            }
            fields = ["rules", "unspread"]
            if self.new.library is not self.old.library:
                now.homebrew_json, now.homebrew_version = text, new_id()
                fields += ["homebrew_json", "homebrew_version"]
            now.save(update_fields=fields)
        keep(now, self.new.library)
        spread(now.pk)


def _carried(record: Character) -> set[Label]:
    try:
        pack = documents.data_of(record).get("homebrew", {})
    except documents.Damaged:
        return set()
    return {(kind, key(name)) for kind, name in homebrew.names_in(pack)}


def _records(ids: list[str]) -> Iterator[Character]:
    for start in range(0, len(ids), 20):
        some = ids[start : start + 20]
        found = rows().in_bulk(some)
        yield from (found[id] for id in some if id in found)


def spread(campaign_id: str) -> None:
    """Writes a saved change into each character's document, one short write at a time.
    Until then a character gets it on opening, so being cut off loses nothing."""
    campaigns = Campaign.objects.filter(pk=campaign_id)
    job: Data = campaigns.values_list("unspread", flat=True).first() or {}
    if not job:
        return

    def change(draft: Draft) -> str | None:
        if draft.record.campaign_id != campaign_id or not draft.terms:
            return None
        now = documents.stored(draft.game, draft.character, in_campaign=True)
        outside = [entry["name"] for entry in draft.terms.lacks(now)]
        summary: Data = draft.record.summary or {}
        if now == draft.data and outside == summary.get("outside_homebrew"):
            return None
        draft.columns["campaign"] = draft.record.campaign
        return str(job["line"])

    author = members.if_still_here(job["author"])
    for record in _records(job["ids"]):
        try:
            saving.write(record, author, change, undoable=False)
        except Http404:
            pass
        except Refusal as refusal:
            logging.getLogger("muster").warning("A change did not spread: %s", refusal)
        turns.give_way()
    with transaction.atomic():
        for campaign in campaigns.select_for_update(no_key=True).only("unspread"):
            if campaign.unspread == job:
                campaigns.update(unspread=None)
