"""An attack and its defence, with the Quality checks that may follow."""

from rules.dnet import odds, tasks
from rules.dnet.book import Armour, Item
from rules.dnet.fight.fighter import Fighter
from rules.dnet.fight.records import Attacked, Defended, Move
from rules.dnet.play.health import TakeDamage
from rules.dnet.play.upkeep import CheckQuality
from rules.dnet.sheet import Attack
from rules.errors import Refusal
from rules.names import key
from rules.values import Whole

UNDEFENDED = -5
STRIDE = 10  # metres for one action
BANDS = {key(name.split(",")[0]): td for name, td in tasks.RANGES.items()}
PLAIN = Move()


def check(who: Fighter, foe: Fighter, attack: Attack, move: Move) -> None:
    if foe is who or foe.stance.state == "fled":
        raise Refusal(f"{who.name} cannot attack {foe.name}.")
    if attack.weapon.kind == "melee" and who.distance_to(foe):
        raise Refusal(f"{foe.name} is {who.distance_to(foe)} m off: move first.")
    circumstances(who, foe, attack, move)


def circumstances(who: Fighter, foe: Fighter, attack: Attack, move: Move) -> int:
    """What range and size add to the TD of a missile."""
    if attack.weapon.kind == "melee":
        return 0
    size = foe.traits.size if move.size is None else move.size
    if key(move.range) in BANDS:
        return BANDS[key(move.range)] + size
    metres = who.distance_to(foe)
    if move.range:
        metres = Whole(0, 9999).read(move.range.lower().removesuffix("m"))
    return tasks.range_modifier(metres) + size


def defence_fault(foe: Fighter, defence: str) -> str:
    if not (foe.stance.actions or (defence == "dodge" and foe.stance.dodging)):
        if foe.stance.state != "fighting":
            return (
                f"{foe.name} is {foe.stance.state}, with no action to {defence} with."
            )
        return f"{foe.name} has no declared action left to {defence} with."
    return ""


def task(
    who: Fighter, foe: Fighter, attack: Attack, defence: str, move: Move
) -> tasks.Task:
    td = (
        UNDEFENDED
        if defence == "none"
        else foe.defence(defence) + move.defence_modifier
    )
    total = attack.total.value + who.modifier + move.modifier
    return tasks.Task(total, td + circumstances(who, foe, attack, move))


def chance(who: Fighter, foe: Fighter, attack: Attack, defence: str, move: Move) -> str:
    made = task(who, foe, attack, defence, move)
    return odds.task_percent(made.total, made.td)


def resolve(
    who: Fighter, foe: Fighter, attack: Attack, defence: str, move: Move
) -> None:
    stance, made = foe.stance, task(who, foe, attack, defence, move)
    who.stance.target, who.stance.weapon = foe.name, attack.weapon.name
    who.stance.attacked = True
    if defence == "dodge":
        stance.actions -= 0 if stance.dodging else 1
        stance.dodging = not stance.dodging
    elif defence != "none":
        stance.actions -= 1
    who.fight.attacks += 1
    dice = tasks.roll(who.roller, "Attack")
    margin = dice.value + made.total - made.td
    if who.telling:
        who.note(Attacked(attack.weapon.name, foe.name, dice, made.total, margin >= 0))
        foe.note(Defended(defence, made.td))
    before, options = foe.play.injury, who.fight.setting.options
    if margin >= 0:
        added = 0 if "no margin" in options else margin
        TakeDamage(tasks.damage(attack.damage.value, added)).apply(foe)
        who.harm_done += foe.play.injury - before
    if "quality" in options:
        if margin >= 0:
            _wear_from_a_hit(who, foe, attack, foe.play.injury > before)
        elif defence == "parry":
            _wear_from_a_parry(who, foe, attack)


def _holds(who: Fighter, item: Item) -> bool:
    """Checks a thing's Quality. A claw or a fist has none."""
    if item not in who.figures.gear or item.tag in who.figures.broken:
        return False
    before = (dict(who.play.wear.get(item.tag, {})), item.tag in who.play.broken)
    CheckQuality(item.tag).apply(who)
    return before == (who.play.wear.get(item.tag, {}), item.tag in who.play.broken)


def _wear_from_a_parry(who: Fighter, foe: Fighter, attack: Attack) -> None:
    guards = [a.weapon for a in foe.attacks if a.weapon.kind == "melee" and a.weapon.id]
    if guards and attack.weapon.id and attack.weapon.quality > guards[0].quality:
        if _holds(foe, guards[0]):
            _holds(who, attack.weapon)


def _wear_from_a_hit(who: Fighter, foe: Fighter, attack: Attack, injured: bool) -> None:
    sheet = foe.figures
    worn = [
        i for i in sheet.gear if isinstance(i, Armour) and i.tag not in sheet.broken
    ]
    if not worn:
        return
    if injured or _holds(who, attack.weapon):
        _holds(foe, worn[0])
