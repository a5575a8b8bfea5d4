"""The routes, a blueprint for each page."""

from webapp.views import book, delete, edit, errors, health, paper, result, upload

BLUEPRINTS = [views.blueprint for views in (upload, result, book, paper, edit, delete, health, errors)]
