"""Deeds with what is in hand: attacking, guarding, readying, loading and aiming."""

from functools import partial

from rules.errors import Refusal
from rules.legend.fight import chances, exchange, hands
from rules.legend.fight.deeds.checks import Doing, need, target_of
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.figures import Arms


def _weapon(who: Fighter, move: Move) -> Arms:
    need(move.with_, "The move needs a weapon's name under “with”.")
    return hands.arms_named(who, move.with_)


def attack(who: Fighter, move: Move) -> Doing:
    foe: Fighter = who.fight.named(move.attack or move.target, "attack")
    arms = who.missile if who.missile and who.distance_to(foe) else who.weapon
    if move.with_:
        arms = hands.arms_named(who, move.with_)
    if arms is None:
        raise Refusal(f"{who.name} has nothing ready to attack with.")
    if who.stance.riposte:
        need(foe.name == who.stance.riposte, f"A Riposte is at {who.stance.riposte}.")
        need(not arms.ranged, "A Riposte is a close blow.")
    chances.check_attack(who, foe, arms, move)
    return partial(exchange.attack, who, foe, arms, move)


def nothing(who: Fighter, move: Move) -> Doing:
    return lambda: who.say("does nothing")


def stand_on_guard(who: Fighter) -> None:
    who.stance.guarding = True
    who.say("stands ready to parry")


def guard(who: Fighter, move: Move) -> Doing:
    need(who.guard and who.may_parry, f"{who.name} cannot parry.")
    return lambda: stand_on_guard(who)


def ready(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move)
    need(arms.hands, f"The {arms.name} needs no readying.")
    need(not hands.is_broken(who, arms), f"The {arms.item} is broken.")
    held = list(who.stance.hands.values()).count(arms.item)
    spare = hands.in_reach(who, arms) - held
    regrip = held and hands.fault(who, arms) == "needs both hands"
    need(spare > 0 or regrip, f"{who.name} has no other {arms.item} to draw.")
    hands.limb_for(who, arms)

    def do() -> None:
        if regrip:
            hands.unhand(who, arms.item)
        hands.take_up(who, arms)
        who.say(f"readies the {arms.item}")

    return do


def sheathe(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move)
    in_hand = arms.item in who.stance.hands.values()
    need(in_hand and arms.hands, f"The {arms.item} is not in hand.")
    need(all(h.item != arms.item for h in who.stance.holds), "It is held fast.")

    def do() -> None:
        hands.unhand(who, arms.item)
        who.say(f"puts away the {arms.item}")

    return do


def drop(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move)
    is_stuck = any(hold.item == arms.item for hold in who.stance.holds)
    in_hand = arms.item in who.stance.hands.values() or is_stuck
    need(in_hand and not arms.natural, f"The {arms.item} is not in hand.")
    return lambda: hands.let_fall(who, arms.item)


def pick_up(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move)
    need(arms.item in who.stance.dropped, f"{who.name} has not dropped a {arms.item}.")
    if who.figures.arms:
        hands.limb_for(who, arms)

    def do() -> None:
        who.stance.dropped = hands.without(who.stance.dropped, arms.item)
        if who.figures.arms:
            hands.take_up(who, arms)
        who.rearm()
        who.say(f"picks up the {arms.item}")
        who.forfeit(1)  # The second action is to ready it.

    return do


def load(who: Fighter, move: Move) -> Doing:
    arms = _weapon(who, move) if move.with_ else who.missile
    if arms is None or arms not in who.ready or arms.item not in who.stance.unloaded:
        raise Refusal(f"{who.name} has nothing in hand that needs loading.")
    need(hands.has_shot(who, arms), f"{who.name} has no ammunition left.")
    item = arms.item

    def do() -> None:
        left = who.stance.unloaded = hands.without(who.stance.unloaded, item)
        who.say(f"goes on loading the {item}" if item in left else f"loads the {item}")

    return do


def aim(who: Fighter, move: Move) -> Doing:
    foe, arms = target_of(who, move), who.missile
    need(arms and arms.item not in who.stance.unloaded, "Aiming needs a ready missile.")
    need(foe.stance.state != "fled" and foe is not who, "There is nobody to aim at.")
    earlier = who.stance.aim if who.stance.target == foe.name else 0

    def do() -> None:
        who.stance.aim, who.stance.target = earlier + 1, foe.name
        who.say(f"aims at {foe.name}")

    return do
