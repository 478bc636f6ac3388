"""The choices within a blow, as a move gives them or as people are asked for them."""

from typing import Any

from rules.chances import percent
from rules.errors import Refusal
from rules.fights.moves import Offer, Question, Unanswered
from rules.legend import d100
from rules.legend.fight import chances, hands, manoeuvres
from rules.legend.fight.blow import Blow
from rules.legend.fight.deeds.rescues import last_chance
from rules.legend.fight.fighter import Fighter
from rules.legend.fight.records import Move
from rules.legend.fight.tactics import Tactician
from rules.legend.figures import Arms
from rules.legend.play.combat import let_through
from rules.names import counted
from rules.values import OneOf

DEFENCE = OneOf("defence", ("parry", "evade", "brace", "none"))
COUNTER = OneOf("answer", ("evade", "strike", "none"))
STOPS = ("stops it all", "stops half", "stops no damage")


def likelihood(chance: int) -> str:
    return f"{d100.bands(chance)[1]}%"


class Written:
    """What the move leaves open goes to tactics for those who act by them, to a
    question at a table, and otherwise to doing nothing."""

    def __init__(self, move: Move, mover: Fighter) -> None:
        self.move, self.mover, self.fight = move, mover, mover.fight
        self.tactician: Tactician = self.fight.tactician
        self.has_chosen = False

    def _by_tactics(self, who: Fighter) -> bool:
        if self.move.do == "auto" and (who is self.mover or not self.fight.asking):
            return True
        return who.stance.automatic and who is not self.mover

    def defend(self, blow: Blow) -> None:
        if self.move.defence or self.move.defend_with:
            self._defend_as_written(blow)
        elif self._by_tactics(blow.foe):
            self.tactician.defend(blow)
        elif self.fight.asking and (offers := self._defences(blow)):
            verb = "shoots at" if blow.arms.ranged else "attacks"
            text = f"{blow.who.name} {verb} {blow.foe.name} with {blow.arms.name}."
            raise Unanswered(Question(blow.foe.name, text, offers))

    def _defend_as_written(self, blow: Blow) -> None:
        foe, move = blow.foe, self.move
        defence = DEFENCE.read(move.defence or "parry")
        if defence == "none":
            return
        if fault := chances.defence_fault(foe, blow.who):
            raise Refusal(f"{fault}, and cannot defend.")
        if move.last_chance:
            last_chance(foe, move)()
        if not (foe.stance.actions or (foe.stance.guarding and defence == "parry")):
            raise Refusal(f"{foe.name} has no Combat Action left to defend with.")
        if defence == "evade":
            if fault := chances.evade_fault(foe):
                raise Refusal(f"{fault}, and cannot evade.")
        else:
            blow.guard = self._guard(blow, defence)
        blow.defence = defence

    def _guard(self, blow: Blow, defence: str) -> Arms:
        foe, named = blow.foe, self.move.defend_with
        if named:
            guard = hands.arms_named(foe, named)
        elif defence == "brace":
            guard = foe.weapon or foe.figures.attacks[0]
        else:
            guard = (self._guards(blow) or [foe.guard or foe.figures.attacks[0]])[0]
        if fault := hands.fault(foe, guard):
            raise Refusal(f"{foe.name}'s {guard.name} {fault}.")
        if defence == "brace":
            if not (blow.move.charge and chances.may_brace(foe, guard)):
                raise Refusal(
                    "Only someone who can attack may brace, against a charge."
                )
        elif fault := chances.parry_fault(foe, guard, blow.who, blow.arms):
            raise Refusal(f"{fault}, so {foe.name} cannot parry with {guard.name}.")
        return guard

    def _guards(self, blow: Blow) -> list[Arms]:
        """Those that can parry this, the best first."""
        foe = blow.foe
        found = [
            a for a in foe.ready if not chances.parry_fault(foe, a, blow.who, blow.arms)
        ]
        return sorted(found, key=lambda arms: arms is not foe.guard)

    def _defences(self, blow: Blow) -> list[Offer]:
        foe, who, stance = blow.foe, blow.who, blow.foe.stance
        if chances.defence_fault(foe, who):
            return []
        extra: dict[str, Any] = {}
        if not (stance.actions or stance.guarding):
            if foe.hero_points < 1:
                return []
            extra = {"last_chance": True}
        price = ", for a Hero Point" if extra else ""
        modifier = chances.against(foe, who, blow.arms, blow.move)
        best = Blow(who, foe, blow.arms, blow.move, blow.chance)
        self.tactician.defend(best)
        offers = [
            Offer(
                f"Parry with {guard.name}",
                {"defence": "parry", "defend_with": guard.name, **extra},
                f"{likelihood(foe.chance_with(guard.parry) + modifier)},"
                f" {STOPS[let_through(2, blow.arms.size - guard.parry_size)]}{price}",
                best=guard is best.guard,
            )
            for guard in self._guards(blow)
        ]
        if (stance.actions or extra) and not chances.evade_fault(foe):
            evade = foe.evasion() + modifier
            hit = d100.opposed_odds(blow.chance, evade)["win"]
            note = f"{likelihood(evade)}, opposed; no attack next turn{price}"
            exact = f"{note}. Unhit {percent(1 - hit)} of the time"
            keys = {"defence": "evade", **extra}
            offers.append(
                Offer("Evade", keys, note, "", best.defence == "evade", (), exact)
            )
        if blow.move.charge and stance.actions and foe.weapon:
            if chances.may_brace(foe, foe.weapon):
                keys = {"defence": "brace", "defend_with": foe.weapon.name}
                offers.append(
                    Offer("Stand and strike", keys, "The longer weapon first")
                )
        if offers:
            none = Offer("No defence", {"defence": "none"}, best=best.defence == "none")
            offers.append(none)
        return sorted(offers, key=lambda offer: not offer.best)

    def parries_miss(self, blow: Blow) -> bool:
        if self.move.on_miss:
            return self.move.on_miss == "parry"
        wanted = self.tactician.parries_miss(blow)
        if self._by_tactics(blow.foe) and not self.move.defence:
            return wanted
        if self.fight.asking and not (
            blow.foe.stance.guarding or self.move.last_chance
        ):
            offers = [
                Offer("Keep the action", {"on_miss": "keep"}, best=not wanted),
                Offer(
                    "Parry anyway",
                    {"on_miss": "parry"},
                    "To win a manoeuvre",
                    "",
                    wanted,
                ),
            ]
            raise Unanswered(Question(blow.foe.name, "The attack misses.", offers))
        return True

    def manoeuvres(self, blow: Blow, winner: Fighter, count: int) -> tuple[str, ...]:
        wanted = tuple(self.move.manoeuvres)
        if not wanted and self._by_tactics(winner):
            wanted = self.tactician.manoeuvres(blow, winner, count)
        if len(wanted) > count:
            raise Refusal(
                f"{winner.name} won {counted(count, 'manoeuvre')}, not {len(wanted)}."
            )
        for index, name in enumerate(wanted):
            if fault := manoeuvres.fault(name, blow, winner, wanted[:index]):
                raise Refusal(f"{winner.name} cannot choose {name}: it {fault}.")
        self.has_chosen = True
        settled = self.move.no_more or self._by_tactics(winner)
        if self.fight.asking and len(wanted) < count and not settled:
            self._ask_for_manoeuvre(blow, winner, wanted, count)
        return wanted

    def _ask_for_manoeuvre(
        self, blow: Blow, winner: Fighter, chosen: tuple[str, ...], count: int
    ) -> None:
        advised = [
            n for n in self.tactician.manoeuvres(blow, winner, count) if n not in chosen
        ]
        offers = [
            Offer(
                name,
                {"manoeuvres": [*chosen, name]},
                entry.brief,
                best=[name] == advised[:1],
            )
            for name, entry in winner.figures.book.manoeuvres.items()
            if not manoeuvres.fault(name, blow, winner, chosen)
            and not manoeuvres.is_idle(name, blow, winner, chosen)
        ]
        if offers:
            offers.sort(key=lambda offer: not offer.best)
            offers.append(Offer("No more" if chosen else "None", {"no_more": True}))
            left = counted(
                count - len(chosen), "more manoeuvre" if chosen else "manoeuvre"
            )
            raise Unanswered(
                Question(winner.name, f"{winner.name} chooses {left}.", offers)
            )

    def location(self, blow: Blow, chooser: Fighter) -> str:
        foe = blow.foe
        if self.move.location:
            return foe.location_named(self.move.location)
        best = self.tactician.location(blow, chooser)
        if self._by_tactics(chooser):
            return best
        if not self.fight.asking:
            raise Refusal("The location is chosen, so the move needs a “location”.")
        offers = [
            Offer(spot.name, {"location": name})
            for name, spot in foe.figures.body.items()
        ]
        text = f"Where does the blow strike {foe.name}?"
        shapes = {
            foe.figures.body[name].name: (outline.path, outline.x, outline.y)
            for name, outline in foe.figures.sheet.plan.outlines.items()
        }
        raise Unanswered(Question(chooser.name, text, offers, shapes))

    def counter(self, who: Fighter, foe: Fighter) -> str:
        if self.move.defence:
            answer = COUNTER.read(self.move.defence)
            if answer == "strike" and not (foe.may_attack and foe.weapon):
                raise Refusal(f"{foe.name} cannot attack.")
            return answer
        if self._by_tactics(foe):
            return self.tactician.counter(who, foe)
        if not self.fight.asking:
            return "none"
        offers = [
            Offer("Keep the distance", {"defence": "evade"}, "Evade against Evade"),
            Offer("Let them", {"defence": "none"}),
        ]
        if foe.may_attack and foe.weapon:
            offers.insert(
                0, Offer("Strike", {"defence": "strike"}, "Against Evade", "", True)
            )
        text = f"{who.name} tries to change the distance."
        raise Unanswered(Question(foe.name, text, offers))
