from typing import Any

from django.urls import include, path

from characters import converters
from characters.campaigns import (
    awards,
    connections,
    homebrew,
    house_rules,
    invitations,
    loot,
    npcs,
    printouts,
    review,
    rolls,
    roster,
    sample,
)
from characters.campaigns import views as campaigns
from characters.chat import views as chat
from characters.exchange import downloads, managing, sharing, uploads
from characters.fights import exchange as encounters
from characters.fights import forecasts, planning, trials
from characters.fights import views as fights
from characters.journal import views as journal
from characters.library import bestiary
from characters.library import views as library
from characters.printing import views as printing
from characters.sheets import creatures, history, offline, views
from characters.steps import views as steps

converters.register()

character = [
    path("<mode:mode>/<slug:slug>/", steps.step, name="step"),
    path("pulse/", views.pulse, name="pulse"),
    path("", views.character, name="character"),
    path("history/", history.history, name="history"),
    path("history/undo/", history.undo, name="undo"),
    path("history/<int:number>/", history.revision, name="revision"),
    path("history/<int:number>/restore/", history.restore, name="restore"),
    path("sheet.pdf", printing.sheet, name="pdf"),
    path("sheet.<format:form>", downloads.character, name="download"),
    path("portrait.jpg", managing.portrait, name="portrait"),
    path("manage/", managing.manage, name="manage"),
    path("gm/", review.review, name="review"),
    path("stat-block/", creatures.edit, name="stat-block"),
    path("offline/", offline.sheet, name="offline-sheet"),
    path("spar/", trials.spar, name="spar"),
    path("foreign.json", downloads.foreign, name="download-foreign"),
]
game: list[Any] = [
    path("<id:id>/", include(character)),
    path("new/", views.new, name="new"),
    path("ideas/", views.ideas, name="ideas"),
    path("sample/", sample.open_sample, name="sample"),
    path("sample-fight/", trials.sample, name="sample-fight"),
    path("bestiary/", bestiary.entries, name="bestiary"),
    path("bestiary/<slug:slug>/", bestiary.entry, name="beast"),
    path("bestiary/<slug:slug>.<format:form>", bestiary.file, name="beast-file"),
    path("blank.pdf", printing.blank, name="blank"),
    path("odds/", library.odds, name="odds"),
    path("reference/", library.reference, name="reference"),
    path("reference/<slug:kind>/", library.reference, name="shelf"),
]
campaign = [
    path("pulse/", roster.pulse, name="roster-pulse"),
    path("", roster.roster, name="roster"),
    path("skills/", roster.skills, name="roster-skills"),
    path("log/", rolls.log, name="log"),
    path("rolls.csv", rolls.log_csv, name="log-csv"),
    path("loot/", loot.loot, name="loot"),
    path("journal/", journal.journal, name="journal"),
    path("journal/new/", journal.write, name="journal-new"),
    path("journal/end-evening/", journal.end_evening, name="end-evening"),
    path("journal/<id:token>/", journal.write, name="journal-entry"),
    path("journal/<id:token>/handout.jpg", journal.handout, name="handout"),
    path("discord/", chat.configure, name="discord"),
    path("add/", campaigns.add_character, name="add-character"),
    path("members/", campaigns.people, name="members"),
    path("settings/", campaigns.settings, name="campaign-settings"),
    path("rules/", house_rules.edit, name="house-rules"),
    path("homebrew/", homebrew.shelves, name="homebrew"),
    path("homebrew.yaml", homebrew.pack_file, name="homebrew-pack"),
    path("homebrew/<slug:kind>/", homebrew.entry, name="homebrew-entry"),
    path("npcs/", npcs.generate, name="npcs"),
    path("npcs/together/", npcs.together, name="npcs-together"),
    path("foreign.json", downloads.foreign_group, name="download-foreign-group"),
    path("fights/", encounters.encounters, name="encounters"),
    path("award/", awards.give, name="award"),
    path("connections/", connections.connections, name="connections"),
    path("print/", printouts.order, name="print"),
    path("roster.csv", downloads.roster_csv, name="roster-csv"),
    path("campaign-<format:form>.zip", downloads.campaign, name="download-campaign"),
]
fight = [
    path("pulse/", fights.pulse, name="fight-pulse"),
    path("", fights.fight, name="fight"),
    path("table-pulse/", fights.open_pulse, name="fight-table-pulse"),
    path("table/", fights.shared_screen, name="fight-table"),
    path("log/", fights.log, name="fight-log"),
    path("plan/", planning.plan, name="fight-plan"),
    path("plan-pulse/", forecasts.pulse, name="fight-plan-pulse"),
    path("replay/<slug:slug>/", forecasts.replay, name="fight-replay"),
    path("encounter.<format:form>", encounters.file, name="fight-file"),
    path("stat-blocks.pdf", encounters.stat_blocks, name="fight-blocks"),
    path("foes.json", encounters.foreign, name="fight-foreign"),
]

urlpatterns = [
    path("fights/<id:id>/", include(fight)),
    path("<game:system>/", include(game)),
    path("campaigns/<id:id>/", include(campaign)),
    path("", views.home, name="home"),
    path("characters/", views.mine, name="mine"),
    path("characters/bin/", views.bin, name="bin"),
    path("characters/upload/", uploads.upload, name="upload"),
    path("characters/all-<format:form>.zip", downloads.mine, name="download-mine"),
    path("characters/everything.zip", downloads.everything, name="download-everything"),
    path("campaigns/", campaigns.campaigns, name="campaigns"),
    path("join/<id:token>/", invitations.join, name="join"),
    path("printouts/<id:id>/", printouts.progress, name="printout"),
    path("printouts/<id:id>/pulse/", printouts.pulse, name="printout-pulse"),
    path("printouts/<id:id>.pdf", printouts.pdf, name="printout-pdf"),
    path("shared/<id:token>/", sharing.sheet, name="shared"),
    path("shared/<id:token>/sheet.pdf", sharing.pdf, name="shared-pdf"),
    path("shared/<id:token>/portrait.jpg", sharing.portrait, name="shared-portrait"),
    path("schema.json", downloads.schema, name="schema"),
    path("offline/", offline.index, name="offline"),
    path("offline/wanted.json", offline.wanted, name="offline-wanted"),
    path("worker.js", offline.worker, name="worker"),
    path("manifest.json", offline.manifest, name="manifest"),
    path("licence/", library.licence, name="licence"),
]
