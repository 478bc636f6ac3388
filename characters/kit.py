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
    fills: tuple[str, ...] = ()  # other keys that a suggestion for it may change
    needs: tuple[str, ...] = ()  # the steps that must be finished before a suggestion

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


@frozen
class SampleFight:
    name: str
    party: Sequence[str]  # archetypes
    foes: Mapping[str, int]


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
    # The actions for some days, and for what living costs over them.
    downtime: Callable[[int, int], list[Action]]
    living_hint: str
    sample_fight: SampleFight
    shelves: Mapping[str, str]  # the reference's pages, with their titles

    def step_for(self, where: str) -> Step:
        for step in self.creation:
            if where in step.fills:
                return step
        return max(reversed(self.creation), key=lambda step: step.covers(where))


@cache
def kit_for(system: str) -> Kit:
    kit: Kit = import_module(f"characters.{system}.kit").KIT
    return kit
