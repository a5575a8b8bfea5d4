"""The routes, a blueprint for each page."""

from webapp.views import book, delete, edit, errors, health, make, paper, play, result, upload

BLUEPRINTS = [views.blueprint for views in (upload, make, result, play, book, paper, edit, delete, health, errors)]
