"""What a game provides to the web app, beside its rules: pages and a printed sheet."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from attrs import frozen

from characters.controls.items import Section
from characters.controls.screen import AnyScreen, Inputs
from rules.actions import Action
from rules.values import Spec


@frozen
class Step:
    slug: str
    title: str
    build: Callable[[AnyScreen], list[Section]]
    owns: tuple[str, ...] = ()  # where its problems are, as paths in the file

    def covers(self, where: str) -> int:
        """How well the step fits a place: the length of the longest path matched."""
        return max(
            [len(path) for path in self.owns if where.startswith(path)], default=0
        )


@frozen
class Award:
    """Something that a GM gives the whole party at once."""

    label: str
    amount: Spec | None
    action: Callable[[Any], Action]  # from the amount


@frozen(kw_only=True)
class Kit:
    blurb: str
    noun: str
    credit: str
    creation: Sequence[Step]
    play: Sequence[Step]
    odds: Callable[[Inputs[Any]], list[Section]]
    budget: Callable[[Any, str], str]  # sheet, step -> what is left to spend there
    awards: Mapping[str, Award]
    shelves: Mapping[str, str]  # the reference's pages, with their titles

    def step_for(self, where: str) -> Step:
        return max(reversed(self.creation), key=lambda step: step.covers(where))


@cache
def kit_for(system: str) -> Kit:
    kit: Kit = import_module(f"characters.{system}.kit").KIT
    return kit
