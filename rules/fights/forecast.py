"""Fights an encounter out many times, by everyone's tactics, and counts what
happens."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from math import sqrt
from random import Random
from typing import Any

from attrs import Factory, define, evolve

from rules.fights.dice import QuickDice
from rules.fights.encounter import Encounter
from rules.fights.events import Entry
from rules.fights.fight import Fight

LAST_ROUND = 50
MOST_FIGHTS = 1_000_000
MOST_FIGHTER_FIGHTS = 20_000_000
DOWN = ("incapacitated", "unconscious", "dead")
# Each with the least chance of the first side's winning, and the most of its losing
# someone for good.
VERDICTS = (
    ("trivial", 0.99, 0.05),
    ("easy", 0.95, 0.2),
    ("fair", 0.8, 0.5),
    ("hard", 0.6, 1.0),
    ("deadly", 0.2, 1.0),
    ("hopeless", 0.0, 1.0),
)


@define
class Tally:
    """Counts alone, so that tallies add up the same in any order."""

    fights: int = 0
    attacks: int = 0
    draws: int = 0
    fatal: int = 0  # fights in which someone on the first side died
    wins: Counter[str] = Factory(Counter)
    lengths: Counter[int] = Factory(Counter)  # rounds -> fights
    down: Counter[str] = Factory(Counter)
    dead: Counter[str] = Factory(Counter)
    dying: Counter[str] = Factory(Counter)
    maimed: Counter[str] = Factory(Counter)
    fled: Counter[str] = Factory(Counter)
    harm: Counter[str] = Factory(Counter)
    # By how badly it went for the first side: how many fights, and the first of them.
    costs: Counter[int] = Factory(Counter)
    examples: dict[int, int] = Factory(dict)

    def add(self, other: "Tally") -> None:
        for name in ("fights", "attacks", "draws", "fatal"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        for name in ("wins", "lengths", "down", "dead", "dying", "maimed", "fled"):
            getattr(self, name).update(getattr(other, name))
        self.harm.update(other.harm)
        self.costs.update(other.costs)
        for cost, number in other.examples.items():
            self.examples[cost] = min(number, self.examples.get(cost, number))

    def share(self, count: int) -> float:
        return count / self.fights

    def margin(self, count: int) -> float:
        """Half the width of Wilson's 95% interval."""
        share, fights, z = self.share(count), self.fights, 1.96
        spread = sqrt(share * (1 - share) / fights + z**2 / (4 * fights**2))
        return z * spread / (1 + z**2 / fights)

    @property
    def rounds(self) -> float:
        return sum(n * count for n, count in self.lengths.items()) / self.fights

    def verdict(self, side: str) -> str:
        wins, fatal = self.share(self.wins[side]), self.share(self.fatal)
        return next(
            name for name, least, most in VERDICTS if wins >= least and fatal <= most
        )

    def typical(self) -> int:
        """The number of a fight of middling cost."""
        seen = 0
        for cost in sorted(self.costs):
            seen += self.costs[cost]
            if 2 * seen >= self.fights:
                break
        return self.examples[cost]

    def disaster(self) -> int:
        return self.examples[max(self.costs)]


class Arena:
    """One encounter, ready to be fought again and again. Each fight's dice come from
    the seed and its number alone."""

    def __init__(
        self, encounter: Encounter, random: Random, seed: int, telling: bool = False
    ) -> None:
        self.random, self.seed = random, seed
        entrants = [_unveiled(entrant) for entrant in encounter.entrants]
        ready = Encounter(encounter.game, encounter.setting, entrants)
        self.fight: Fight[Any] = ready.game.fight_type(
            ready, QuickDice(random), telling
        )
        self.fight.admit_newcomers()
        self.party = entrants[0].side
        self.rewind = self.fight.mark()

    def run(self, number: int) -> Fight[Any]:
        self.rewind()
        self.random.seed(self.seed * MOST_FIGHTS + number)
        self.fight.fight_on(max(LAST_ROUND, self.fight.round))
        return self.fight

    def count(self, numbers: range) -> Tally:
        tally = Tally()
        for number in numbers:
            self._note(tally, self.run(number), number)
        return tally

    def _note(self, tally: Tally, fight: Fight[Any], number: int) -> None:
        tally.fights += 1
        tally.attacks += fight.attacks
        tally.lengths[min(fight.round, max(LAST_ROUND, fight.setting.round))] += 1
        winner = fight.winner
        if winner is None:
            tally.draws += 1
        else:
            tally.wins[winner] += 1
        down = dead = 0
        for name, who in fight.fighters.items():
            state = who.stance.state
            if who.harm_done:
                tally.harm[name] += who.harm_done
            if state == "fled":
                tally.fled[name] += 1
            if state not in DOWN:
                continue
            tally.down[name] += 1
            if who.is_maimed():
                tally.maimed[name] += 1
            if state == "dead":
                tally.dead[name] += 1
            elif who.is_dying():
                tally.dying[name] += 1
            if who.side == self.party:
                down += 1
                dead += 1 if state == "dead" else 0
        tally.fatal += 1 if dead else 0
        cost = (0 if winner == self.party else 10**6) + 1000 * dead + down
        tally.costs[cost] += 1
        tally.examples.setdefault(cost, number)

    def replay(self, number: int) -> list[Entry]:
        """For an arena that is `telling`."""
        self.fight.scene.events.clear()
        fight = self.run(number)
        if fight.is_over:
            fight.announce_end()
        return fight.log()

    def left_out(self) -> dict[str, list[str]]:
        self.rewind()
        found = {name: who.left_out() for name, who in self.fight.fighters.items()}
        return {name: things for name, things in found.items() if things}


def _unveiled(entrant: Any) -> Any:
    """A copy, so that the encounter is left as it was. Nobody hides from a forecast."""
    character = evolve(
        entrant.character,
        play=deepcopy(entrant.character.play),
        advancement=entrant.character.advancement[:],
    )
    stance = entrant.stance and evolve(deepcopy(entrant.stance), hidden=False)
    return evolve(entrant, character=character, stance=stance, hidden=False)


def batches(fights: int, size: int) -> Iterator[range]:
    for start in range(0, fights, size):
        yield range(start, min(fights, start + size))


def as_json(tally: Tally, encounter: Encounter) -> dict[str, Any]:
    sides = list(dict.fromkeys(entrant.side for entrant in encounter.entrants))
    return {
        "fights": tally.fights,
        "attacks": tally.attacks,
        "wins": {side: tally.wins[side] for side in sides},
        "draws": tally.draws,
        "rounds": round(tally.rounds, 4),
        "verdict": tally.verdict(sides[0]),
        "fighters": {
            entrant.name: {
                kind: getattr(tally, kind)[entrant.name]
                for kind in ("down", "dead", "dying", "maimed", "fled", "harm")
            }
            for entrant in encounter.entrants
        },
    }
