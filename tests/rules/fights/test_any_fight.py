"""What holds in every fight, tried on random ones."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import documents
from rules.fights import files, playing
from rules.fights.forecast import Arena
from rules.fights.moves import Unanswered
from rules.files import file_data
from rules.games import GAMES
from rules.generate import random_characters
from rules.legend.fight import chances
from tests.rules.fights.arena import raw, read_move

SEEDS = st.integers(0, 10**6)
CHARACTERS = {
    system: [
        file_data(sheet.character)
        for sheet in random_characters(game, 12, Random(3), {})
    ]
    for system, game in GAMES.items()
}


def random_encounter(system, random):
    game, names = GAMES[system], iter(range(99))

    def fighter():
        name = f"F{next(names)}"
        if random.random() < 0.5:
            return random.choice(CHARACTERS[system]) | {"name": name}
        entry = {"bestiary": random.choice(list(game.base_book.bestiary)), "name": name}
        if system == "legend" and random.random() < 0.3:
            entry["creature"] = {"wounds": random.choice(["general", "underling"])}
        return entry

    left, right = ([fighter() for _ in range(random.randint(1, 3))] for _ in "lr")
    options = [name for name in game.fight_type.OPTIONS if random.random() < 0.3]
    surprised = ["Left"] if random.random() < 0.2 else []
    return raw(
        left,
        right,
        system,
        options=options,
        surprised=surprised,
        range=random.choice([0, 0, 15, 60]),
    )


def restored(data, random):
    fight = playing.start(files.encounter_from(data), random, True)
    fight.asking = True
    return fight


def saved(fight):
    return documents.json.loads(documents.as_json(files.file_data(fight.reached())))


def make(fight, keys, random):
    """Makes an offered move as people at a table would, answering at random."""
    before, standing = saved(fight), []
    while True:
        fight.roller.standing = list(standing)
        try:
            fight.play(read_move(fight, keys))
            return fight, keys
        except Unanswered as asked:
            keys = keys | random.choice(asked.question.offers).keys
            standing, fight = fight.roller.throws, restored(before, random)


def random_fight(system, seed, most=40):
    random = Random(seed)
    data = random_encounter(system, random)
    fight, keys = make(restored(data, random), {"do": "initiative"}, random)
    yield data, fight, keys
    for _ in range(most):
        if fight.actor is None:
            return
        who = random.choice([fight.actor] * 5 + list(fight.fighters.values()))
        target = random.choice([f for f in fight.fighters.values() if f is not who])
        offers = fight.offers(who, target)
        attacks = [offer for offer in offers if "attack" in offer.keys]
        if offers:
            offer = random.choice(
                attacks if attacks and random.random() < 0.6 else offers
            )
            if system == "legend" and who.stance.state != "fighting":
                assert offer.keys["do"] in ("glancing blow", "last action", "drop")
            fight, keys = make(fight, offer.keys, random)
            yield data, fight, keys
        else:
            assert who is not fight.actor


@pytest.mark.parametrize("system", GAMES)
@settings(max_examples=25, deadline=None)
@given(seed=SEEDS)
def test_every_offer_is_accepted_and_the_moves_replay_to_the_same_state(system, seed):
    moves = []
    for data, fight, keys in random_fight(system, seed):
        assert all(who.stance.actions >= 0 for who in fight.order)
        fight.log()
        dice = {}
        for throw in fight.roller.throws:
            dice.setdefault(throw.label, []).extend(throw.faces)
        moves.append(keys | {"dice": dice})
    again = restored(data, None)
    for keys in moves:
        again.play(read_move(again, keys))
    assert saved(again) == saved(fight)
    assert restored(saved(fight), None).as_json() == fight.as_json()


@settings(max_examples=15, deadline=None)
@given(seed=SEEDS)
def test_the_engines_numbers_are_those_of_the_sheet(seed):
    *_, (_, fight, _) = random_fight("legend", seed, 20)
    for who in fight.order:
        sheet = fight.game.derive(who.character)
        assert all(
            who.chance(n) == sheet.chance(s).value for n, s in sheet.skills.items()
        )
        assert all(
            who.armour(n) == place.armour.value for n, place in sheet.body.items()
        )
        assert (who.hindrance.helpless, who.magic_points) == (
            sheet.helpless,
            sheet.now["magic_points"].value,
        )
        for arms in who.ready if who.stance.state == "fighting" else ():
            foe = fight.order[0]
            assert chances.explained(who, foe, arms).value == chances.of_attack(
                who, foe, arms
            )


@pytest.mark.parametrize("system", GAMES)
@settings(max_examples=40, deadline=None)
@given(seed=SEEDS)
def test_tactics_end_every_fight_by_legal_moves_told_or_not(system, seed):
    data = random_encounter(system, Random(seed))
    quiet = Arena(files.encounter_from(data), Random(), seed)
    told = Arena(files.encounter_from(data), Random(), seed, telling=True)
    quiet.count(range(1, 4))
    ended = quiet.run(0)
    assert ended.is_over or ended.round == 51
    told.replay(0)
    assert told.fight.as_json() == ended.as_json()
    # Made as moves, each choice of the tactics is checked against the rules.
    fight = playing.start(files.encounter_from(data), Random(seed), True)
    while not fight.is_over and fight.round < 6:
        fight.play(read_move(fight, {"do": "auto"}))
        assert all(who.stance.actions >= 0 for who in fight.order)
