from django.urls import path

from sheets.printing import views

app_name = "printing"
urlpatterns = [
    path("characters/<uuid:pk>/sheet.pdf", views.sheet_pdf, name="sheet"),
    path("blank.pdf", views.blank_pdf, name="blank"),
]
