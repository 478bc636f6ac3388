"""A campaign to explore, made afresh for whoever asks."""
from random import Random

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters import access, limits
from characters.campaigns import members
from characters.fights import moving
from characters.fights.cast import FOES, PARTY, Plan
from characters.fights.trials import sample_foes, sample_party
from characters.journal import entries
from characters.kit import kit_for
from characters.models import Campaign, Invitation
from characters.storage import creating
from characters.visitors import visitor
from rules.fights.encounter import Setting
from rules.games import GAMES
from rules.generate import random_characters

NAME = "Sample: the Salt Road"
SECRET = "The caravan master is in league with the bandits."


@require_POST
def open_sample(request: HttpRequest, system: str) -> HttpResponse:
    user = visitor(request)
    for seat in access.own_memberships(request).filter(
        campaign__name=NAME, campaign__system=system, is_gm=True
    ):
        return redirect(seat.campaign)
    limits.count_use(request, "batches of NPCs")
    game = GAMES[system]
    cast = sample_party(game) + list(
        random_characters(game, 8, Random("the Salt Road"), {})
    )
    with transaction.atomic():
        campaign = members.found(user, Campaign(name=NAME, system=system))
        entries.keep_note(campaign.pk, entries.NOTES, SECRET)
        Invitation.objects.create(campaign=campaign)
        party = creating.create(
            cast[:3], user, "Made at random", campaign, approved=True
        )
        party += creating.create(cast[3:4], user, "Made at random", campaign)
        scene, plan = kit_for(system).sample_fight, Plan(Setting(), [])
        plan.add_characters(party, PARTY)
        plan.add_foes(campaign.game, sample_foes(campaign.game), FOES)
        moving.create(plan, scene.name, system, campaign=campaign)
        creating.create(
            cast[4:6], user, "Made at random", campaign, True, tags="caravan"
        )
        creating.create(
            cast[6:],
            user,
            "Made at random",
            campaign,
            True,
            tags="bandits",
            hidden=True,
        )
    messages.success(
        request,
        "This sample is your own copy, and you are its GM. Open anyone, and change what"
        " you like.",
    )
    return redirect(campaign)
