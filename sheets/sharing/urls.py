from django.urls import path

from sheets.sharing import views

app_name = "sharing"
urlpatterns = [
    path("characters/<uuid:pk>/share/", views.manage, name="manage"),
    path("shared/<slug:token>/", views.page, name="page"),
    path("shared/<slug:token>/portrait.jpg", views.portrait, name="portrait"),
    path("shared/<slug:token>/sheet.pdf", views.pdf, name="pdf"),
    path("shared/<slug:token>/character.json", views.file, name="file"),
]
