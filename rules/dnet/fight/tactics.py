"""What a DragonNet fighter does when nobody chooses for them."""


from rules.dnet.fight.fighter import Fighter
from rules.dnet.fight.records import Move
from rules.dnet.sheet import Attack


def defences(attack: Attack) -> tuple[str, ...]:
    """Those that make sense against a kind of attack."""
    return {"melee": ("dodge", "parry"), "thrown": ("dodge", "parry", "catch")}.get(
        attack.weapon.kind, ("dodge", "catch")
    )


def defence(foe: Fighter, attack: Attack) -> str:
    """The best that there is an action for, keeping one back for an attack."""
    stance, wish = foe.stance, foe.tactics.defence
    if wish == "none":
        return "none"
    if stance.dodging:
        return "dodge"
    keeps = 0 if stance.attacked else 1
    if stance.actions <= keeps or (stance.state != "fighting" and wish == "best"):
        return "none"
    if wish != "best":
        return wish
    return max(defences(attack), key=foe.defence)


def _worth(attack: Attack) -> int:
    return attack.total.value + attack.damage.value


def _target(who: Fighter) -> Fighter | None:
    fight, wish = who.fight, who.tactics.target
    foe: Fighter | None = fight.fighters.get(who.stance.target)
    if foe and foe.stance.state == "fighting" and foe.side != who.side:
        return foe
    foes: list[Fighter] = fight.foes(who)
    if wish == "nearest":
        foe = fight.pick_foe(who)
        return foe
    foes = [other for other in foes if not other.stance.hidden]
    if not foes:
        return None
    if wish == "weakest":
        foes.sort(key=lambda other: other.limit() - other.play.injury)
    else:
        foes.sort(key=lambda other: -max(map(_worth, other.attacks)))
    return foes[0]


def _flees(who: Fighter) -> bool:
    wish = who.tactics.flees
    if wish == "never" or who.stance.state != "fighting":
        return False
    if wish == "wounded":
        return 2 * who.play.injury >= who.limit()
    return 2 * len(who.fight.standing[who.side]) <= who.fight.strength[who.side] > 1


def move_for(who: Fighter) -> Move | tuple[Fighter, Attack]:
    """An attack, as its target and weapon, or else some other move."""
    foe = _target(who)
    if foe is None:
        return Move(do="nothing")
    if _flees(who):
        return Move(do="flee")
    wish, apart = who.tactics.missiles, who.distance_to(foe)
    shoots = wish == "always" or (wish == "sensibly" and apart)
    attacks = [a for a in who.attacks if (a.weapon.kind != "melee") == bool(shoots)]
    if not attacks and apart:
        return Move(do="move", target=foe.name)
    if not shoots and wish == "sensibly" and attacks[0].weapon.name == "Unarmed":
        attacks = who.attacks
    if apart and not shoots:
        return Move(do="move", target=foe.name)
    return foe, max(attacks or who.attacks, key=_worth)
