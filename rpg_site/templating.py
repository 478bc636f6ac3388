"""The Jinja environment for pages."""

import hashlib
from datetime import datetime
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from crispy_forms.templatetags.crispy_forms_filters import as_crispy_form
from django.conf import settings
from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from django.utils.timesince import timesince
from jinja2 import Environment
from markupsafe import Markup

from characters import glossary
from characters.chat.posts import TOPICS
from characters.controls.drawing import Painter
from characters.kit import kit_for
from characters.models import new_id, state_of
from rules import chances, names
from rules.games import GAMES


@lru_cache(maxsize=4096)
def url(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)


@lru_cache(maxsize=4096)
def id_for(name: str) -> str:
    """An element's id that stays the same from one reply to the next."""
    return "f" + hashlib.blake2s(name.encode(), digest_size=5).hexdigest()


def ago(moment: datetime) -> str:
    span = timesince(moment, depth=1)
    return "just now" if span.startswith("0") else f"{span} ago"


def qr_code(address: str) -> Markup:
    """Black on white in any theme, since that is what cameras read."""
    import segno

    return Markup(
        segno.make(address, micro=False).svg_inline(omitsize=True, light="#fff")
    )


def initials(name: str) -> str:
    """RA for Right arm, and He for Head."""
    words = name.split()
    return "".join(word[0] for word in words).upper() if words[1:] else name[:2]


def environment(**options: Any) -> Environment:
    jinja = Environment(**options, trim_blocks=True, lstrip_blocks=True)
    jinja.globals.update(
        url=url,
        static=cache(static),
        crispy=as_crispy_form,
        messages=get_messages,
        settings=settings,
        games=GAMES,
        kit_for=kit_for,
        new_id=new_id,
        id_for=id_for,
        paint=Painter(lambda name: jinja.get_template(name).module),
        parts_of=lambda system: import_module(f"characters.{system}.parts"),
        state_of=state_of,
        qr_code=qr_code,
        topics=TOPICS,
        meanings=glossary.MEANINGS,
    )
    jinja.filters.update(
        percent=chances.percent,
        exactly=chances.exactly,
        labelled=names.labelled,
        counted=names.counted,
        ago=ago,
        explained=glossary.explained,
        tuple=tuple,
        frozen=lambda outline: tuple((label, tuple(items)) for label, items in outline),
        initials=initials,
    )
    return jinja
