from django.contrib.auth.views import LogoutView
from django.urls import path

from sheets.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.profile, name="profile"),
    path("sign-up/", views.sign_up, name="sign_up"),
    path("login/", views.LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("presence/", views.presence, name="presence"),
    path("adopt/", views.adopt, name="adopt"),
    path("reset/", views.ResetView.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", views.ResetConfirmView.as_view(), name="reset_confirm"),
]
