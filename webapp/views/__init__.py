"""The routes, a blueprint for each page."""

from webapp.views import book, delete, edit, errors, health, result, upload

BLUEPRINTS = [views.blueprint for views in (upload, result, book, edit, delete, health, errors)]
