from typing import Any

from django.urls import include, path

from characters import converters
from characters.campaigns import (
    awards,
    connections,
    homebrew,
    house_rules,
    invitations,
    npcs,
    printouts,
    review,
    roster,
    sample,
)
from characters.campaigns import views as campaigns
from characters.exchange import downloads, managing, sharing, uploads
from characters.library import views as library
from characters.printing import views as printing
from characters.sheets import history, views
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
]
game: list[Any] = [
    path("<id:id>/", include(character)),
    path("new/", views.new, name="new"),
    path("sample/", sample.open_sample, name="sample"),
    path("blank.pdf", printing.blank, name="blank"),
    path("odds/", library.odds, name="odds"),
    path("reference/", library.reference, name="reference"),
    path("reference/<slug:kind>/", library.reference, name="shelf"),
]
campaign = [
    path("pulse/", roster.pulse, name="roster-pulse"),
    path("", roster.roster, name="roster"),
    path("skills/", roster.skills, name="roster-skills"),
    path("log/", roster.log, name="log"),
    path("add/", campaigns.add_character, name="add-character"),
    path("members/", campaigns.people, name="members"),
    path("settings/", campaigns.settings, name="campaign-settings"),
    path("rules/", house_rules.edit, name="house-rules"),
    path("homebrew/", homebrew.shelves, name="homebrew"),
    path("homebrew.yaml", homebrew.pack_file, name="homebrew-pack"),
    path("homebrew/<slug:kind>/", homebrew.entry, name="homebrew-entry"),
    path("npcs/", npcs.generate, name="npcs"),
    path("award/", awards.give, name="award"),
    path("connections/", connections.connections, name="connections"),
    path("print/", printouts.order, name="print"),
    path("roster.csv", downloads.roster_csv, name="roster-csv"),
    path("campaign-<format:form>.zip", downloads.campaign, name="download-campaign"),
]
urlpatterns = [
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
    path("licence/", library.licence, name="licence"),
]
