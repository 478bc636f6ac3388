"""The Jinja environment for pages."""

from functools import cache
from typing import Any

from crispy_forms.templatetags.crispy_forms_filters import as_crispy_form
from django.conf import settings
from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment

from characters import summaries
from characters.kit import kit_for
from characters.models import new_id
from rules import chances, names
from rules.games import GAMES


@cache
def _fixed_url(name: str) -> str:
    return reverse(name)


def url(name: str, *arguments: Any) -> str:
    return reverse(name, args=arguments) if arguments else _fixed_url(name)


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
        state_of=summaries.state,
    )
    jinja.filters.update(
        percent=chances.percent,
        exactly=chances.exactly,
        labelled=names.labelled,
        counted=names.counted,
        base_and_subject=names.split,
    )
    return jinja
