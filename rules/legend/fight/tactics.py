"""What a fighter does when nobody chooses for them. docs/forecast.md lists the
rules."""

from collections.abc import Iterator

from rules.legend.d100 import CRITICAL, SUCCESS
from rules.legend.fight import chances, exchange, hands, manoeuvres, spellcraft
from rules.legend.fight.blow import Blow
from rules.legend.fight.deeds.arms import stand_on_guard
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.figures import Arms, worth

CUNNING = 8  # Below this INT, a creature's choice of manoeuvres is simple.
SIMPLE = ("Impale", "Bleed", "Stun Location", "Grip", "Entangle", "Sunder")
FIGHTING = "fighting"
STAND = Move(do="stand")


class Tactician:
    """Answers every question in a blow by each fighter's tactics."""

    def defend(self, blow: Blow) -> None:
        foe, arms = blow.foe, blow.arms
        stance, wish = foe.stance, foe.tactics.defence
        if not (stance.actions or stance.guarding) or wish == "none":
            return
        guard = foe.guard
        if stance.surprised and chances.defence_fault(foe, blow.who):
            return
        if arms.ranged and guard and not guard.shield:
            guard = next((other for other in foe.ready if other.shield), guard)
        if guard and chances.parry_fault(foe, guard, blow.who, arms):
            guard = None
        in_vain = guard is None or arms.size - guard.parry_size > 1
        if wish == "evade" or (in_vain and wish == "best" and _would_evade(blow)):
            if stance.actions and not chances.evade_fault(foe):
                blow.defence = "evade"
                return
        if guard:
            blow.defence, blow.guard = "parry", guard

    def parries_miss(self, blow: Blow) -> bool:
        """Only with an action that could not go to an attack anyway."""
        foe = blow.foe
        return foe.stance.guarding or not foe.may_attack

    def manoeuvres(self, blow: Blow, winner: Fighter, count: int) -> tuple[str, ...]:
        wish = winner.tactics.manoeuvres
        if wish == "none":
            return ()
        if winner is blow.foe:
            wanted = _in_defence(blow)
        elif wish == "simple" or winner.figures.scores["INT"] < CUNNING:
            wanted = [name for name in SIMPLE if name in blow.arms.manoeuvres]
            wanted += ["Maximise Damage", "Bypass Armour", "Trip Opponent"]
        elif blow.level != CRITICAL and count == 1 and not blow.foe.figures.pooled:
            return ("Choose Location",)  # the commonest case by far
        else:
            wanted = _in_attack(blow)
        chosen: tuple[str, ...] = ()
        for name in wanted:
            if not manoeuvres.is_idle(name, blow, winner, chosen):
                if not manoeuvres.fault(name, blow, winner, chosen):
                    chosen += (name,)
                    if len(chosen) == count:
                        break
        return chosen

    def location(self, blow: Blow, chooser: Fighter) -> str:
        """The attacker's is the vital one nearest to a Serious Wound."""
        foe = blow.foe
        lost, least, best = foe.play.damage, 10**9, ""
        if chooser is foe:
            body = foe.figures.body
            return max(
                body, key=lambda n: foe.armour(n) + body[n].hit_points - lost.get(n, 0)
            )
        for name, toughness in foe.figures.vitals:
            if name in lost:
                toughness -= lost[name]
            if toughness < least and name not in foe.stance.cover:
                least, best = toughness, name
        return best or next(iter(foe.figures.body))

    def counter(self, who: Fighter, foe: Fighter) -> str:
        if foe.tactics.defence == "none":
            return "none"
        return "strike" if foe.may_attack and foe.weapon else "evade"


def _would_evade(blow: Blow) -> bool:
    """An Evade costs the next attack too, so it must be the likelier to work."""
    foe = blow.foe
    if (
        blow.arms.ranged
        or foe.stance.off_balance
        or not (foe.may_attack and foe.weapon)
    ):
        return True
    return foe.figures.skills["Evade"] > max(foe.weapon.skill, blow.arms.skill)


def _in_attack(blow: Blow) -> list[str]:
    foe, wanted = blow.foe, []
    if blow.guard and blow.their_level <= SUCCESS:
        if blow.arms.size - blow.guard.parry_size > -1:
            wanted.append("Bypass Parry")
    wanted.append("Choose Location")
    if max(spot.armour for spot in foe.figures.body.values() if spot.vital) > 2:
        wanted.append("Bypass Armour")
    wanted += ["Maximise Damage", "Maximise Damage", "Bypass Armour"]
    keeps_weapon = ["Impale"] if blow.arms.ranged or blow.arms.natural else []
    return wanted + keeps_weapon + ["Stun Location", "Bleed", "Trip Opponent", "Impale"]


def _in_defence(blow: Blow) -> list[str]:
    wanted = ["Regain Footing"] if blow.foe.prone else []
    if blow.foe.stance.holds:
        wanted.append("Slip Free")
    if blow.hits and blow.guard and blow.arms.size > blow.guard.parry_size:
        wanted.append("Enhance Parry")
    return wanted + ["Trip Opponent", "Overextend Opponent", "Overextend Opponent"]


def _frailty(foe: Fighter) -> int:
    lost = foe.play.damage
    return min(toughness - lost.get(name, 0) for name, toughness in foe.figures.vitals)


def _menace(foe: Fighter) -> float:
    return max(map(worth, foe.figures.attacks)) * foe.figures.actions


def choose_target(who: Fighter) -> Fighter | None:
    """For when the last one is down. `nearest` is whoever is at them, or else
    anyone."""
    fight, wish = who.fight, who.tactics.target
    if wish == "nearest":
        foe: Fighter | None = fight.fighters.get(who.stance.foe)
        if not (foe and foe.stance.state == FIGHTING and foe.side != who.side):
            foe = fight.pick_foe(who)
        return foe
    foes: list[Fighter] = [foe for foe in fight.foes(who) if not foe.stance.hidden]
    if not foes:
        return None
    found = min(foes, key=_frailty) if wish == "weakest" else max(foes, key=_menace)
    return found


def _wants_to_flee(who: Fighter) -> bool:
    wish = who.tactics.flees
    if wish == "wounded":
        body, lost = who.figures.body, who.play.damage
        limit = 2 if who.figures.pooled else 1
        return any(limit * lost[n] >= body[n].hit_points for n in lost if n in body)
    standing = len(who.fight.standing[who.side])
    return wish == "outnumbered" and 2 * standing <= who.fight.strength[who.side] > 1


def take_turn(who: Fighter) -> None:
    fight, stance, arms = who.fight, who.stance, who.weapon
    foe: Fighter | None = fight.fighters.get(stance.riposte or stance.target)
    if (
        not foe
        or foe.stance.state != FIGHTING
        or foe.side == who.side
        or foe.stance.hidden
    ):
        foe, stance.riposte = choose_target(who), ""
    if foe is None:
        return fight.perform(who, Move(do="nothing"))
    # Most turns need no thought: a blow at the foe in front, or a guard if stunned.
    if who.prone and not stance.casting and fight.attempt(who, STAND):
        return
    if who.plain and stance.place == foe.stance.place and not stance.casting:
        needed = who.heals and (who.play.damage or fight.fallen[who.side])
        if not (needed or stance.blocked or stance.riposte):
            if arms and who.may_attack and not stance.off_balance:
                fight.pay(who)
                return exchange.attack(who, foe, arms)
            if who.guard and who.may_parry and who.tactics.defence != "none":
                fight.pay(who)
                return stand_on_guard(who)

    for move in _ideas(who, foe):
        if fight.attempt(who, move):
            return


def size_up(who: Fighter) -> None:
    """Notes whether `_ideas` would come to a blow with the best ready weapon."""
    arms, tactics = who.weapon, who.tactics
    who.heals = spellcraft.would_heal(who)
    who.plain = (
        arms is not None
        and not (who.stance.holds or who.fight.reach)
        and not (who.figures.traits.leaps or who.play.under("Fear"))
        and not any(each.special.recharge or each.special.breath for each in who.ready)
        and tactics.flees == "never"
        and tactics.missiles != "always"
        and not (who.missile and _shoots_at_any_range(who, who.missile))
        and _better_weapon(who) is None
        and not spellcraft.would_cast(who)
    )


def _shoots_at_any_range(who: Fighter, arms: Arms) -> bool:
    return not arms.thrown and arms.worth / (1 + arms.load) > who.figures.best_close


def _better_weapon(who: Fighter) -> Arms | None:
    """One that is worth an action or two to get into the hand."""
    in_hand = who.weapon.worth if who.weapon else 0
    if who.figures.best_close <= 1.5 * in_hand:
        return None
    others = [
        arms
        for arms in who.figures.attacks
        if not (arms.ranged or arms.shield or arms.natural or arms in who.ready)
        and not hands.is_broken(who, arms)
        and arms.worth > 1.5 * in_hand
        and (hands.in_reach(who, arms) > 0 or arms.item in who.stance.dropped)
        and len(hands.sound_arms(who)) >= arms.hands
    ]
    return max(others, key=worth, default=None)


def _ideas(who: Fighter, foe: Fighter) -> Iterator[Move]:
    """Moves in the order that they are wanted. The first that is legal is made."""
    stance, name = who.stance, foe.name
    if stance.riposte:
        yield Move(attack=name)
    if stance.casting:
        yield Move(do="cast")
    if who.play.under("Fear") or _wants_to_flee(who):
        yield Move(do="flee")

    for hold in stance.holds:
        if hold.kind == "stuck":
            yield Move(do="pull out")
        elif hold.item or not who.weapon:
            yield Move(do="break free")
    yield from spellcraft.ideas(who, foe)
    yield from _with_missiles(who, foe)
    near = who.distance_to(foe) <= chances.CHARGE * who.movement()
    if near and (better := _better_weapon(who)):
        yield Move(do="ready", with_=better.name)
        yield Move(do="pick up", with_=better.name)
    if who.figures.traits.leaps and not foe.prone and who.engaged_with() is not foe:
        yield Move(do="leap", target=name)
    close = sorted((a for a in who.ready if not a.ranged), key=worth, reverse=True)
    for arms in close[:2]:
        yield Move(attack=name, with_=arms.name)
        if who.distance_to(foe):
            yield Move(attack=name, with_=arms.name, charge=True)
        elif who.fight.reach:
            yield Move(do="close", target=name)
    if near_by := who.engaged_with():
        yield Move(attack=near_by.name)
    if who.distance_to(foe):
        if not near:
            yield Move(do="sprint", target=name)
        yield Move(do="move", target=name)
    if who.tactics.defence != "none":
        yield Move(do="guard")
    yield Move(do="nothing")


def _with_missiles(who: Fighter, foe: Fighter) -> Iterator[Move]:
    wish, arms = who.tactics.missiles, who.missile
    if wish == "never":
        return
    at_a_distance = who.distance_to(foe) > 0 and not who.engaged_with()
    for each in who.ready:
        if each.special.breath:
            yield Move(attack=foe.name, with_=each.name)
    if arms and hands.has_shot(who, arms):
        if wish == "always" or at_a_distance or _shoots_at_any_range(who, arms):
            yield Move(attack=foe.name, with_=arms.name)
            yield Move(do="load", with_=arms.name)
    elif wish == "always" or who.distance_to(foe) > chances.CHARGE * who.movement():
        for each in who.figures.attacks:
            if each.ranged and hands.has_shot(who, each):
                if who.distance_to(foe) <= each.metres:
                    yield Move(do="ready", with_=each.name)


def left_out(who: Fighter) -> list[str]:
    sheet = who.figures.sheet
    unused = [spell.name for spell in sheet.spells if not spellcraft.use_of(spell)]
    points = ["Hero Points"] if who.hero_points > 0 else []
    return [
        *dict.fromkeys(unused),
        *sheet.abilities,
        *points,
        *who.figures.traits.traits,
    ]
