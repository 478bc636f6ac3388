"""An encounter file, into a campaign."""

from random import SystemRandom

from attrs import evolve

from characters.fights import moving
from characters.fights.bouts import Bout
from characters.fights.cast import Member, Plan
from characters.models import Campaign, Character, Encounter
from characters.storage import documents
from rules.fights import playing
from rules.fights.encounter import Encounter as Contents
from rules.fights.events import Entry
from rules.schema import plain


def stored(
    campaign: Campaign, contents: Contents, linked: dict[str, Character]
) -> Encounter:
    """A `linked` fighter is that character of the campaign; any other comes whole from
    the file. The file's moves are played, and the fight goes on from where they end."""
    cast, game = [], contents.game
    for entrant in contents.entrants:
        record = linked.get(entrant.name)
        member = Member(
            name=entrant.name,
            side=entrant.side,
            tactics=plain(entrant.tactics),
            holding=entrant.holding,
            hidden=entrant.hidden,
            automatic=entrant.side != contents.entrants[0].side,
        )
        if record:
            member.id = record.pk
        else:
            member.data = documents.stored(game, entrant.character, in_campaign=True)
        cast.append(member)
    fight = playing.start(contents, SystemRandom(), False)
    list(playing.play(fight, contents.moves))
    setting = evolve(contents.setting, name="", round=0, lap=0, turn="", fresh=False)
    title = contents.setting.name or "An encounter"
    row = moving.create(Plan(setting, cast), title, game.key, campaign=campaign)
    if fight.round:
        for member in cast if contents.moves else ():
            fight.fighters[member.name].stance.automatic = member.automatic
        bout = Bout(row)
        bout.fight = fight
        row.progress, row.stage = (
            documents.as_text(bout.reached()),
            Encounter.Stage.RUNNING,
        )
        row.open_sheets = row.sheets
        row.save(update_fields=["progress", "stage", "open_sheets"])
        Character.objects.filter(pk__in=row.sheets.split()).update(fighting=True)
    return row


def log_text(row: Encounter) -> str:
    moves = row.moves.order_by("number").values_list("lines", flat=True)
    return "".join(
        f"{Entry(*line)}\n" for lines in moves.iterator(200) for line in lines or ()
    )
