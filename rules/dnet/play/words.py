"""DragonNet's events in words."""

from rules.dnet import tasks
from rules.dnet.book import TALENTS
from rules.dnet.character import span
from rules.dnet.play import events as e
from rules.dnet.tasks import Result, Try
from rules.events import Event, Offered, Told
from rules.names import counted

EXTREMES = {"Bonus": "critical", "Mishap": "fumble"}


def _try(made: Try) -> str:
    verdict = f"{'success' if made.margin >= 0 else 'failure'} by {abs(made.margin)}"
    text = f"{made.dice}, with {made.total:+} against TD {made.td}: {verdict}"
    return f"{made.label}: {text}" if made.label else text


def _result(name: str, result: Result, graded: bool = False) -> Told:
    lines = [_try(made) for made in result.tries]
    tone = "success" if result.success else "failure"
    if result.partial:
        lines.append("A partial success")
    elif len(lines) > 1:
        lines.append("The task succeeds" if result.success else "The task fails")
    if graded:
        lines.append(f"Graded: {tasks.grade(result.margin)}")
        tone = EXTREMES.get(tasks.grade(result.margin), tone)
    last = result.tries[-1].dice
    return Told(
        f"{name}: {'. '.join(lines)}",
        tone,
        [f"+{sum(last.plus)}", f"−{sum(last.minus)}"],
    )


def tell(event: Event) -> Told:
    match event:
        case e.Attempted():
            return _result(event.name, event.result, event.graded)
        case e.Defended():
            told, hit = (
                _result(f"{event.defence}. The foe's attack", event.attack),
                event.attack.success,
            )
            verdict = "You are hit" if hit else "It misses"
            return Told(
                f"{told.text}. {verdict}", "failure" if hit else "success", told.dice
            )
        case e.DamageDealt():
            return Told(f"Damage {event.damage}")
        case e.Injured(injury=0):
            return Told(f"Took {event.damage} damage, all of it resisted")
        case e.Injured():
            return Told(
                f"Took {event.damage} damage: injury {event.injury},"
                f" {event.total} in all",
                "wound",
            )
        case e.Healed():
            return Told(f"Healed {event.amount} injury, {event.left} left", "healing")
        case e.StateChanged():
            return Told(
                f"Now {event.state}", "healing" if event.state == "awake" else "grave"
            )
        case e.Tired():
            return Told(f"Gained {event.fatigue} fatigue")
        case e.RoundsPassed():
            return Told(f"{span(event.rounds)} passed")
        case e.Rested():
            return Told("Rested")
        case e.EffectBegan():
            return Told(f"Under {event.effect.described()}", "magic")
        case e.EffectEnded():
            return Told(f"{event.effect.name} has ended")
        case e.QualityChecked():
            text = (
                f"{event.name}, Quality {event.quality}: rolled {event.die},"
                f" {event.result}"
            )
            tone = "success" if event.result == "sound" else "failure"
            return Told(
                f"{text}, {event.lost} -1" if event.lost else text,
                tone,
                [str(event.die)],
            )
        case e.HandedOver():
            return Told(
                f"{'Received' if event.received else 'Handed over'} {event.what}"
            )
        case e.Lodged():
            short = f", and was {event.short} short" if event.short else ""
            return Told(f"Paid {counted(event.paid, 'coin')} to live{short}")
        case e.Repaired():
            return Told(f"Repaired {event.name}")
        case e.Awarded():
            return Told(f"Gained {event.points} EP", "gain")
        case e.Raised():
            level = f"{event.level:+}" if event.name in TALENTS else event.level
            return Told(f"Raised {event.name} to {level}, for {event.cost} EP", "gain")
        case Offered():
            return Told(f"It waits for a GM, or for whoever plays {event.target}")
    raise TypeError(event)


def glimpse(event: Event) -> Told | None:
    """To follow the name of whoever it happened to."""
    match event:
        case e.Attempted(name="Magic"):
            return Told("casts a spell", "magic")
        case e.EffectBegan():
            return Told(f"is under {event.effect.name}", "magic")
        case e.EffectEnded():
            return Told(f"is no longer under {event.effect.name}")
        case e.Injured():
            return Told("is injured" if event.injury else "is unhurt", "wound")
        case e.StateChanged():
            return Told(f"is {event.state}", tell(event).tone)
        case e.QualityChecked() if event.result != "sound":
            return Told(f"has the {event.name} {event.result}")
    return None
