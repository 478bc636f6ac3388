"""A length of time, typed as a number and a unit."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from characters.controls.items import Input, options
from characters.controls.screen import Inputs
from rules.values import Whole


@frozen
class TimeInputs:
    count: Input
    unit: Input
    units: Mapping[str, int]

    @property
    def inputs(self) -> list[Input]:
        return [self.count, self.unit]

    @property
    def shown(self) -> int:
        return int(self.count.value or 0) * self.units[self.unit.value]

    def get(self) -> int:
        """0 for a blank."""
        return int(self.count.get(0)) * self.units[self.unit.need()]

    def need(self) -> int:
        self.count.need()
        return self.get()


def ask_time(
    screen: Inputs[Any],
    name: str,
    label: str,
    units: Mapping[str, int],
    usual: str,
    blank: str = "",
) -> TimeInputs:
    return TimeInputs(
        screen.ask(
            name,
            label,
            Whole(1, 999),
            once=True,
            hint=f"Blank: {blank.lower()}" if blank else "",
        ),
        screen.choose(f"{name}-unit", "Unit", options(units), default=usual),
        units,
    )
