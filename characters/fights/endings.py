"""Starting a fight, ending it, and its summary."""

from characters.chat import posts
from characters.fights import moving
from characters.fights.bouts import Bout
from characters.fights.moving import Done
from characters.fights.onlookers import Onlooker
from characters.models import Character, Encounter
from rules.errors import Refusal
from rules.names import counted, listed


def start(bout: Bout, roll: bool) -> Done:
    """If Muster does not `roll`, the players see the fight and roll their own."""
    if not bout.is_planned:
        raise Refusal("This fight has started already.")
    if len(bout.fight.standing) < 2:
        raise Refusal("A fight needs two sides. Add some foes first.")
    done = moving.play(bout, {"do": "initiative"}) if roll else Done([])
    done.stage, done.deed = Encounter.Stage.RUNNING, None
    done.also = bout.row.campaign.stir if bout.row.campaign else None
    return done


def summary(onlooker: Onlooker) -> list[str]:
    fight, rows = onlooker.bout.fight, onlooker.rows()
    standing = list(dict.fromkeys(row.side for row in rows if row.state == "fighting"))
    rounds = counted(fight.round, "round")
    lines = [
        f"Victory for {standing[0]}, in {rounds}."
        if len(standing) == 1
        else f"It ended after {rounds}."
    ]
    for state in ("dead", "unconscious", "incapacitated", "fled"):
        if names := [row.name for row in rows if row.state == state]:
            lines.append(f"{state.capitalize()}: {listed(names)}.")
    for look in ("badly hurt", "hurt"):
        if names := [r.name for r in rows if r.state == "fighting" and r.look == look]:
            lines.append(f"{look.capitalize()}: {listed(names)}.")
    if dying := [row.name for row in rows if fight.fighters[row.name].is_dying()]:
        lines.append(f"Dying, without First Aid: {listed(dying)}.")
    return lines


def end(bout: Bout) -> Done:
    if not bout.is_running:
        raise Refusal("The fight has ended already.")
    if bout.pending:
        raise Refusal("An exchange waits for an answer. Finish it, or undo it.")
    row, lines = bout.row, summary(Onlooker(bout, None, False))
    harm = {n: f.get("harm", 0) for n, f in bout.progress.get("fighters", {}).items()}
    # Sheets heal, so the summary is kept as it is now.
    kept = {"gm": summary(Onlooker(bout, None, True)), "open": lines}
    if any(harm.values()):
        most = max(harm, key=harm.__getitem__)
        kept["gm"].append(f"Most harm done: {most}, with {harm[most]}.")

    def also() -> None:
        if row.campaign:
            row.campaign.stir()
            posts.post(row.campaign, "fights", row.name, lines)
            others = row.campaign.encounters.filter(stage=Encounter.Stage.RUNNING)
            if not others.exists():
                Character.objects.filter(campaign=row.campaign, fighting=True).update(
                    fighting=False
                )

    return Done([], stage=Encounter.Stage.ENDED, also=also, summary=kept)


def resume(bout: Bout) -> Done:
    if bout.row.stage != Encounter.Stage.ENDED:
        raise Refusal("The fight has not ended.")
    return Done([], stage=Encounter.Stage.RUNNING)
