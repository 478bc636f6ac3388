"""An attack, the defence against it, and the manoeuvres that either side wins."""

from copy import copy

from rules.legend import d100
from rules.legend.attributes import stepped_up
from rules.legend.d100 import CRITICAL, FAILURE, FUMBLE, SUCCESS
from rules.legend.fight import chances, damage, events, fumbles, hands, manoeuvres
from rules.legend.fight.blow import Blow
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import PLAIN, Move
from rules.legend.figures import Arms
from rules.legend.play import events as play_events
from rules.legend.play import rolls
from rules.legend.play.combat import manoeuvres_won, use_up_spells
from rules.legend.play.events import Attempt
from rules.names import among

VERY_LONG = 4


def attack(who: Fighter, foe: Fighter, arms: Arms, move: Move = PLAIN) -> None:
    """A legal attack, whose action has been paid."""
    stance = who.stance
    blow = Blow(who, foe, arms, move, chances.of_attack(who, foe, arms, move))
    stance.target, stance.weapon = foe.name, arms.name
    if arms.ranged:
        return _shoot(blow)
    if stance.place != foe.stance.place:
        stance.moved += who.distance_to(foe)
        stance.place = foe.stance.place
    stance.foe, foe.stance.foe = foe.name, who.name
    if move.charge:
        _charge(blow)
    resolve(blow)
    if arms.special.recharge:
        stance.resting += (arms.name,) * (arms.special.recharge + 1)


def _charge(blow: Blow) -> None:
    """It takes the whole round, and the Damage Modifier of the mount if there is
    one."""
    who = blow.who
    while who.stance.actions:
        who.spend()
    source = who.steed() or who
    steps = 2 if source.figures.four_legged or who.stance.mount else 1
    blow.modifier = stepped_up(source.figures.sheet.damage_modifier, steps)


def _shoot(blow: Blow) -> None:
    who, arms, stance = blow.who, blow.arms, blow.who.stance
    stance.aim = 0
    stance.unloaded += (arms.item,) * arms.load
    if arms.special.recharge:
        stance.resting += (arms.name,) * (arms.special.recharge + 1)
    if arms.ammunition:
        _use_ammunition(who, arms, blow.move.ammunition)
    copies = arms.spells.get("Multimissile", 0)
    resolve(blow)
    for _ in range(copies):
        _magical_missile(blow)
    if arms.special.breath:
        _breathe_on_others(blow)
    if arms.thrown and hands.in_reach(who, arms) > 0:
        hands.unhand(who, arms.item)
        stance.gone += (arms.item,)


def _use_ammunition(who: Fighter, arms: Arms, wanted: str) -> None:
    kinds = [kind for kind in arms.ammunition if who.owns(kind) > 0]
    kind = among(wanted, kinds, "kind of ammunition") if wanted else kinds[0]
    gear = who.play.gear
    gear[kind] = gear.get(kind, 0) - 1
    if not gear[kind]:
        del gear[kind]
    who.scratched()
    if who.telling:
        who.note(play_events.GearChanged(kind, -1, who.owns(kind)))


def _magical_missile(first: Blow) -> None:
    """It meets the same roll in defence, and has no Damage Modifier."""
    who = first.who
    blow = copy(first)
    blow.chosen, blow.modifier = (), ""
    blow.roll = who.roller.die(100, "Attack")
    blow.level = d100.level(blow.chance, blow.roll)
    who.fight.attacks += 1
    _tell_attack(blow, "sends a magical missile at")
    blow.hits = blow.level <= SUCCESS
    if blow.defence == "evade":
        blow.hits = _contest(blow) == "win"
    if blow.hits:
        damage.land(blow)


def _breathe_on_others(first: Blow) -> None:
    """Those nearest to the target. Only the first is asked how they defend."""
    who, arms, fight = first.who, first.arms, first.who.fight
    near = [
        foe
        for foe in fight.foes(who)
        if foe is not first.foe
        and foe.distance_to(first.foe) <= 2
        and not foe.stance.hidden
    ]
    answers, fight.answers = fight.answers, fight.tactician
    for foe in near[: arms.special.breath - 1]:
        fight.settle()
        if who.may_attack:
            resolve(Blow(who, foe, arms, PLAIN, chances.of_attack(who, foe, arms)))
    fight.answers = answers


def _tell_attack(blow: Blow, verb: str = "") -> None:
    if not verb:
        verb = "shoots at" if blow.arms.ranged else "attacks"
        verb = "charges" if blow.move.charge else verb
    made = Attempt(blow.arms.name, blow.chance, blow.roll, blow.level)
    blow.who.note(events.Attacked(verb, blow.foe.name, made))


def resolve(blow: Blow) -> None:
    who, foe, arms = blow.who, blow.foe, blow.arms
    fight = who.fight
    if blow.defence == "none":
        fight.answers.defend(blow)
    if blow.defence == "brace" and not _receive_charge(blow):
        return
    if foe.hindrance.helpless and not arms.ranged:
        blow.level = CRITICAL
        if who.telling:
            _tell_attack(blow)
        blow.roll = d100.bands(blow.chance)[0]
    else:
        fight.attacks += 1
        blow.roll = who.roller.die(100, "Attack")
        blow.level = d100.level(blow.chance, blow.roll)
        if arms.spells and blow.level == FAILURE and "Sureshot" in arms.spells:
            blow.level, blow.roll = SUCCESS, d100.bands(blow.chance)[1]
        if who.telling:
            _tell_attack(blow)
    blow.hits = blow.level <= SUCCESS
    if blow.defence == "parry":
        if blow.hits or fight.answers.parries_miss(blow):
            _parry(blow)
        else:
            blow.defence, blow.guard = "none", None
    if blow.defence in ("evade", "slip"):
        _evade(blow)
    elif blow.level < blow.their_level:
        if count := manoeuvres_won(blow.level, blow.their_level):
            blow.chosen = fight.answers.manoeuvres(blow, who, count)
    elif blow.level > blow.their_level:
        if count := manoeuvres_won(blow.their_level, blow.level):
            blow.chosen = fight.answers.manoeuvres(blow, foe, count)
    if blow.chosen:
        manoeuvres.apply(blow)
    if blow.hits:
        damage.land(blow)
    if blow.level == FUMBLE:
        fumbles.suffer(who, arms, foe, blow.guard)
    if blow.their_level == FUMBLE:
        fumbles.suffer(foe, blow.guard, who, None if arms.ranged else arms)
    if who.play.effects:
        rolls.use_up(who, arms.style)
        use_up_spells(who, arms.item, "attack")
    if blow.defence == "brace":
        _strike_after_charge(blow)


def pay_for_defence(foe: Fighter, parrying: bool) -> None:
    if parrying and foe.stance.guarding:
        foe.stance.guarding = False
    else:
        foe.spend()


def _parry(blow: Blow) -> None:
    who, foe, guard = blow.who, blow.foe, blow.guard
    assert guard

    chance = foe.chance_with(guard.parry) + chances.against(
        foe, who, blow.arms, blow.move
    )
    pay_for_defence(foe, True)
    blow.their_chance, blow.their_roll = chance, foe.roller.die(100, "Defence")
    blow.their_level = d100.level(chance, blow.their_roll)
    if foe.telling:
        made = Attempt(guard.name, chance, blow.their_roll, blow.their_level)
        foe.note(events.Defended(f"parries with {guard.name}", made))
    if foe.play.effects:
        rolls.use_up(foe, guard.style)
        use_up_spells(foe, guard.item, "parry")


def _contest(blow: Blow) -> str:
    result = d100.contest(blow.chance, blow.roll, blow.their_chance, blow.their_roll)
    if result == "tie":
        return "win" if blow.who.roller.die(2, "Coin") == 2 else "lose"
    return result


def _evade(blow: Blow) -> None:
    who, foe = blow.who, blow.foe
    blow.their_chance = foe.evasion() + chances.against(foe, who, blow.arms, blow.move)
    if blow.defence == "evade":  # Slipping in or out is the mover's own action.
        pay_for_defence(foe, False)
        foe.stance.off_balance = max(1, foe.stance.off_balance)
    if foe.stance.mount and not foe.play.under("Born to the Saddle"):
        foe.stance.mount = ""
        foe.say("rolls out of the saddle")
        foe.hurt()
    blow.their_roll = foe.roller.die(100, "Defence")
    result = _contest(blow)
    mine, theirs = d100.levelled(blow.chance, blow.their_chance)
    blow.level = d100.level(mine, blow.roll)
    blow.their_level = d100.level(theirs, blow.their_roll)
    blow.hits = result == "win"
    if foe.telling:
        made = Attempt("Evade", blow.their_chance, blow.their_roll, blow.their_level)
        foe.note(events.Defended("evades", made))
        foe.say("is caught" if blow.hits else "gets clear")
    count = abs(blow.level - blow.their_level)
    if count and result != "stalemate":
        winner = who if blow.hits else foe
        blow.chosen = who.fight.answers.manoeuvres(blow, winner, count)


def _receive_charge(blow: Blow) -> bool:
    """The longer weapon strikes first. Says if the charge still arrives."""
    assert blow.guard
    pay_for_defence(blow.foe, False)
    if blow.guard.reach <= blow.arms.reach:
        return True
    _strike_after_charge(blow)
    blow.defence = "none"
    blow.who.fight.settle()
    return blow.who.stance.state == "fighting" and blow.arms in blow.who.ready


def _strike_after_charge(charge: Blow) -> None:
    """A long spear that is set against a charge takes the charger's Damage Modifier."""
    who, foe, arms = charge.foe, charge.who, charge.guard
    assert arms
    fight, charge.guard = who.fight, None
    fight.settle()
    if not who.may_attack or hands.fault(who, arms):
        return
    blow = Blow(who, foe, arms, PLAIN, chances.of_attack(who, foe, arms))
    if arms.reach == VERY_LONG and "Impale" in arms.manoeuvres:
        blow.modifier = (foe.steed() or foe).figures.sheet.damage_modifier
    free_blow(blow)


def free_blow(blow: Blow) -> None:
    """A blow within another's move. Tactics make its choices."""
    fight = blow.who.fight
    answers, fight.answers = fight.answers, fight.tactician
    resolve(blow)
    fight.answers = answers
