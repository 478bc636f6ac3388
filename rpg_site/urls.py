from django.urls import include, path

urlpatterns = [
    path("account/", include("rpg_site.accounts.urls")),
    path("", include("characters.urls")),
]

handler400 = "rpg_site.errors.bad_request"
handler404 = "rpg_site.errors.not_found"
handler500 = "rpg_site.errors.server_error"
