from django.urls import path

from sheets.guide import views

app_name = "guide"
urlpatterns = [
    path("", views.chapter, {"name": "players"}, name="players"),
    path("gm/", views.chapter, {"name": "gm"}, name="gm"),
]
