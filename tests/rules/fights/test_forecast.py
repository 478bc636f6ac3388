"""The forecast, against answers that are known without it."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil, sqrt
from random import Random

import pytest

from rules.fights import variations
from rules.fights.files import encounter_from
from rules.fights.forecast import Arena, Tally
from tests.rules.fights.arena import (
    SHIELD,
    duel,
    fight_of,
    move,
    person,
    raw,
    read_move,
    sword,
)


def forecast(left, right, fights, system="legend", **keys):
    encounter = encounter_from(raw(left, right, system, **keys))
    return Arena(encounter, Random(), 1).count(range(fights))


def is_near(count, trials, chance):
    """Within four standard errors."""
    return abs(count / trials - chance) <= 4 * sqrt(chance * (1 - chance) / trials)


def duellist(name, skill, rank):
    """Any hit fells the other."""
    return person(
        name,
        sword(skill=skill, damage="1D6+20"),
        scores={"CON": 2, "SIZ": 30},
        combat_actions=1,
        strike_rank=rank,
        wounds="underling",
        extra={"tactics": {"defence": "none"}},
    )


def test_first_blood_is_a_geometric_series():
    tally = forecast(duellist("Quick", 30, 30), duellist("Sure", 50, 1), 6000)
    # Fumbles move it by half a point, which is inside the margin.
    assert is_near(tally.wins["Left"], 6000, 0.3 / (1 - 0.7 * 0.5))


@pytest.mark.parametrize("system", ["legend", "dnet"])
def test_equal_sides_are_even_in_either_order(system):
    left, right = ({"bestiary": "Guard", "count": 2, "name": n} for n in "AB")
    for first, second in ((left, right), (right, left)):
        tally = forecast(first, second, 800, system)
        assert is_near(tally.wins["Left"], 800 - tally.draws, 0.5)


def test_one_exchange_matches_exact_enumeration():
    """60% with 1D8 at Size L, on a 40% parry at Size M, through 2 AP."""
    exact = Counter()
    for attack, parry, die in product(range(1, 101), range(1, 101), range(1, 9)):
        passed = ceil(die / 2) if parry <= 40 else die
        exact[max(0, passed - 2) if attack <= 60 else 0] += Fraction(1, 80_000)
    plain = {"tactics": {"manoeuvres": "none", "defence": "parry"}}
    fight = duel(
        person("Ann", sword(size="L"), extra=plain),
        person("Bo", sword(skill=40), extra=plain),
    )
    arena, seen = Arena(fight.reached(), Random(1), 1), Counter()
    blow = read_move(arena.fight, {"by": "Ann", "do": "auto"})
    for _ in range(10_000):
        arena.rewind()
        arena.fight.play(blow)
        seen[sum(arena.fight.fighters["Bo"].play.damage.values())] += 1
    assert len(exact) == 7
    for damage, chance in exact.items():
        assert is_near(seen[damage], 10_000, float(chance)), damage


def test_the_default_tactics_beat_always_attacking():
    rash = {"tactics": {"defence": "none", "manoeuvres": "simple"}}
    tally = forecast(person("Ann"), person("Bo", extra=rash), 1000)
    assert tally.wins["Left"] > 650


def test_the_default_tactics_beat_random_legal_moves():
    wins = Counter()
    for seed in range(40):
        fight, random = fight_of(person("Ann"), person("Bo"), seed=seed), Random(seed)
        ann, bo = fight.fighters.values()
        move(fight, do="initiative")
        while fight.actor and fight.round < 30 and not fight.decided:
            if fight.actor is ann:
                move(fight, by="Ann", do="auto")
            else:
                offers = [offer for offer in fight.offers(bo, ann) if not offer.asks]
                move(fight, **random.choice(offers).keys)
        wins[fight.winner] += 1
    assert wins["Left"] >= 34


@pytest.mark.parametrize("caster", ["Sorcerer", "Priest", "Shaman"])
def test_casters_use_their_spells(caster):
    data = raw({"bestiary": caster}, {"bestiary": "Bandit"}, range=30)
    arena = Arena(encounter_from(data), Random(), 1, telling=True)
    lines = [str(line) for number in range(5) for line in arena.replay(number)]
    assert any(line.startswith(f"{caster}: Cast ") for line in lines)


def test_a_fight_is_the_same_whatever_was_fought_before_it():
    encounter = encounter_from(
        raw({"bestiary": "Priest", "count": 2}, {"bestiary": "Giant Spider"})
    )
    whole, parts = Arena(encounter, Random(), 7).count(range(60)), Tally()
    for numbers in (range(40, 60), range(0, 15), range(15, 40)):
        parts.add(Arena(encounter, Random(), 7).count(numbers))
    assert parts == whole


def test_it_goes_on_from_the_state_reached():
    fight = duel(person("Ann"), person("Bo", sword(), SHIELD))
    move(fight, by="Bo", set={"state": "unconscious"})
    assert Arena(fight.reached(), Random(), 1).count(range(20)).wins == {"Left": 20}


@pytest.mark.parametrize(
    "wins, fatal, verdict",
    [
        (99, 5, "trivial"),
        (99, 6, "easy"),
        (95, 20, "easy"),
        (94, 0, "fair"),
        (80, 50, "fair"),
        (99, 51, "hard"),
        (60, 0, "hard"),
        (59, 0, "deadly"),
        (20, 0, "deadly"),
        (19, 0, "hopeless"),
    ],
)
def test_verdicts_follow_the_table_in_the_docs(wins, fatal, verdict):
    tally = Tally(fights=100, fatal=fatal, wins=Counter(Party=wins))
    assert tally.verdict("Party") == verdict


def test_the_margin_is_a_point_at_ten_thousand_fights():
    assert Tally(fights=10_000).margin(5000) == pytest.approx(0.0098, abs=0.0001)


def test_more_foes_an_ambush_and_armour_move_the_odds_the_right_way():
    party = {"bestiary": "Thug", "count": 3}
    encounter = encounter_from(
        raw(party, {"bestiary": "Thug", "count": 3, "name": "X"})
    )

    def wins(version):
        return Arena(version, Random(), 1).count(range(300)).wins["Left"]

    fewer, more = (wins(variations.with_number(encounter, "X", n)) for n in (2, 4))
    assert fewer > wins(encounter) + 50 > more + 100
    results = {
        label: wins(variations.changed(encounter, change))
        for change, label in variations.changes(encounter).items()
    }
    assert (
        results["The party is ambushed"]
        < 100
        < 200
        < results["The party lays an ambush"]
    )
    assert results["The party has plate helmets"] > 160
