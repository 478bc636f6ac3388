"""Pages that need no character: odds, the reference and the licence."""
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.controls.screen import Inputs
from characters.kit import kit_for
from characters.pages import page
from rules.book import FIXTURES, Entry
from rules.games import GAMES
from rules.names import key, search_words


@require_safe
def odds(request: HttpRequest, system: str) -> HttpResponse:
    game = GAMES[system]
    sections = kit_for(system).odds(Inputs(dict(request.GET.lists()), game.base_book))
    return page(request, "library/odds.html", game=game, sections=sections)


def _mentions(entry: Entry, shelf: str, words: list[str]) -> bool:
    facts = [text for _, text in entry.facts()]
    text = key(" ".join([entry.name, *entry.aliases, entry.summary, shelf, *facts]))
    return all(word in text for word in words)


@require_safe
def reference(request: HttpRequest, system: str, kind: str = "") -> HttpResponse:
    game, kit, query = GAMES[system], kit_for(system), request.GET.get("q", "")
    if kind and kind not in kit.shelves:
        raise Http404
    if kind == "bestiary":
        return redirect(
            f"{reverse('bestiary', args=[system])}?{request.GET.urlencode()}"
        )
    words = search_words(query)
    found = [
        (shelf, entry)
        for shelf in ([kind] if kind else kit.shelves if words else [])
        for entry in game.base_book.shelves[shelf].values()
        if not words or _mentions(entry, kit.shelves[shelf], words)
    ]
    found.sort(key=lambda pair: -sum(word in key(pair[1].name) for word in words))
    return page(
        request,
        "library/reference.html",
        game=game,
        kit=kit,
        kind=kind,
        query=query,
        found=found,
    )


@require_safe
def licence(request: HttpRequest) -> HttpResponse:
    text = "\n\n".join(
        path.read_text("utf-8") for path in sorted(FIXTURES.glob("*/*.txt"))
    )
    return page(request, "library/licence.html", licence=text)
