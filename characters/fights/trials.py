"""Fights with no campaign: the sample on the home page, and a character's sparring."""

from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters import access, limits, repeats
from characters.fights import endings, forms, moving
from characters.fights.cast import FOES, PARTY, Plan
from characters.kit import kit_for
from characters.storage import documents
from characters.visitors import visitor
from rules.errors import Refusal
from rules.fights.encounter import Setting
from rules.game import Game
from rules.games import GAMES
from rules.generate import random_characters
from rules.sheet import Sheet


def _open(
    request: HttpRequest, game: Game, name: str, party: list[Any], foes: list[Any]
) -> HttpResponse:
    user, plan = visitor(request), Plan(Setting(), [])
    with repeats.once(request) as is_new:
        if not is_new:
            return redirect("home")
        limits.count_use(request, "encounters")
        plan.add_foes(game, party, PARTY, automatic=False, shown=True)
        plan.add_foes(game, foes, FOES)
        row = moving.create(plan, name[:200], game.key, owner_id=user)
    if "forecast" not in request.POST:
        moving.write(row, user, lambda bout: endings.start(bout, True))
    return redirect(row)


def sample_party(game: Game) -> list[Sheet]:
    return [
        sheet
        for idea in kit_for(game.key).sample_fight.party
        for sheet in random_characters(
            game, 1, Random(f"{idea} of the ford"), {"archetype": idea}
        )
    ]


def sample_foes(game: Game) -> list[Any]:
    book, wanted = game.base_book, kit_for(game.key).sample_fight.foes
    return [
        foe
        for name, count in wanted.items()
        for foe in forms.copies(game, book, book.bestiary[name], count)
    ]


@require_POST
def sample(request: HttpRequest, system: str) -> HttpResponse:
    game, scene = GAMES[system], kit_for(system).sample_fight
    party = [sheet.character for sheet in sample_party(game)]
    return _open(request, game, scene.name, party, sample_foes(game))


@require_POST
def spar(request: HttpRequest, system: str, id: str) -> HttpResponse:
    """A copy of the character fights, so no wound reaches the sheet."""
    record = access.editable(request, id).record
    game, book = record.game, record.game.base_book
    beast = book.bestiary.get(request.POST.get("beast", ""))
    if beast is None:
        raise Refusal("Choose a foe from the bestiary.")
    character = documents.sheet_of(record).character
    game.refresh(character)
    name = f"{record.name} against {beast.name}"
    return _open(request, game, name, [character], forms.copies(game, book, beast, 1))
