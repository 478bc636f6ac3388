"""First Aid, and what a Hero Point buys."""


from rules.legend.fight import chances, exchange, hands
from rules.legend.fight.deeds.checks import Doing, need, target_of
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.figures import worth
from rules.legend.play import rolls, states, treatment, wounds
from rules.legend.play.working import worst_hurt
from rules.legend.state import Condition

KIT = "First Aid Kit"


def first_aid(who: Fighter, move: Move) -> Doing:
    """It takes the rest of the round."""
    patient = target_of(who, move) if move.target else who
    hurt = worst_hurt(patient.play, patient.figures.body)
    if move.location:
        hurt = [patient.location_named(move.location)]
    hurt = [name for name in hurt if treatment.aid_could_help(patient, name)]
    need(hurt, f"First Aid can do nothing more for {patient.name} there.")
    need(hands.sound_arms(who), f"{who.name} has no hand for First Aid.")
    chances.check_approach(who, patient)
    modifier = move.modifier + (treatment.ON_ONESELF if patient is who else 0)
    modifier += 0 if who.owns(KIT) else treatment.NO_KIT

    def do() -> None:
        who.stance.place = patient.stance.place
        while who.stance.actions:
            who.spend()
        who.say(f"tends {'a wound' if patient is who else patient.name}", "healing")
        made = rolls.test(who, "First Aid", who.chance("First Aid") + modifier, "", "")
        treatment.give_first_aid(patient, hurt[0], made.level)

    return do


def _hero_point(who: Fighter) -> None:
    need(who.hero_points > 0, f"{who.name} has no Hero Point.")


def buy_action(who: Fighter) -> None:
    rolls.ChangeHeroPoints(-1).apply(who)
    who.stance.actions += 1
    who.say("finds one more action")


def last_chance(who: Fighter, move: Move) -> Doing:
    _hero_point(who)
    is_spent = who.stance.state == "fighting" and not who.stance.actions
    need(is_spent, "A Last Chance is for a fighter who has no actions left.")
    return lambda: buy_action(who)


def glancing_blow(who: Fighter, move: Move) -> Doing:
    _hero_point(who)
    fatal = [
        condition.location
        for condition in who.play.conditions
        if condition.name in ("dying", "dead") and condition.location in who.play.damage
    ]
    body, lost = who.figures.body, who.play.damage
    fatal = [
        name for name in fatal if name in body and lost[name] >= body[name].major_at
    ]
    need(fatal, "A Hero Point softens only a fresh Major Wound.")

    def do() -> None:
        wounds.GlancingBlow(fatal[0]).apply(who)
        who.fight.settle()
        chance, roll = who.stance.last_blow or (0, 0)
        wounds.endure(who, fatal[0], ("the attack", chance, roll) if roll else None)

    return do


def last_action(who: Fighter, move: Move) -> Doing:
    """One blow by someone with a Major Wound, who then falls senseless."""
    _hero_point(who)
    able = who.is_maimed() and not (who.play.has("dead") or who.stance.spent)
    need(able, "A heroic last action is made once, after a Major Wound.")
    foe = target_of(who, move)
    need(foe.stance.state == "fighting" and foe is not who, "It needs a foe.")
    usable = [a for a in who.figures.attacks if not (a.ranged or hands.fault(who, a))]
    need(usable, f"{who.name} has no limb left to strike with.")

    def do() -> None:
        rolls.ChangeHeroPoints(-1).apply(who)
        who.stance.spent = True
        who.say("makes a heroic last effort")
        exchange.attack(who, foe, max(usable, key=worth), move)
        wound = worst_hurt(who.play, who.figures.body)[0]
        states.begin(who, Condition("unconscious", wound))

    return do
