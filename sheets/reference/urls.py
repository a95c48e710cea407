from django.urls import path

from sheets.reference import views

app_name = "reference"
urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("rules/odds/", views.odds_page, name="odds"),
    path("campaigns/<uuid:pk>/screen/", views.campaign_screen, name="screen"),
]
