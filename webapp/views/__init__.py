"""The routes, a blueprint for each page."""

from webapp.views import book, delete, edit, errors, health, help, make, paper, phones, play, result, upload

_VIEWS = (upload, make, result, play, book, paper, edit, delete, phones, help, health, errors)
BLUEPRINTS = [views.blueprint for views in _VIEWS]
