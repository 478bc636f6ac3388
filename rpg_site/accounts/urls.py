from django.urls import path

from rpg_site.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("recover/<token>/", views.recover, name="recover"),
    path("reset/", views.reset, name="reset"),
    path("reset/<uidb64>/<token>/", views.NewPassword.as_view(), name="new-password"),
]
