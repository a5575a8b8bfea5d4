"""Use my phone, and Forget phones. Only the computer's own browser has these."""

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.serving.links import link_for_others
from webapp.serving.listening import ListenError
from webapp.serving.phones import Phones, own_phones

blueprint = Blueprint("phones", __name__, url_prefix="/phones")
blueprint.add_app_template_global(own_phones)
blueprint.add_app_template_global(link_for_others)


@blueprint.post("")
def invite() -> ResponseReturnValue:
    try:
        _phones().invite(request.form.get("address", ""), lasting=True)
    except ListenError as error:
        abort(409, str(error))
    return _back()


@blueprint.post("/forget")
def forget() -> ResponseReturnValue:
    _phones().forget()
    return _back()


def _phones() -> Phones:
    return own_phones() or abort(403, "Phones are let in and forgotten only on the computer that runs Wordsearch.")


def _back() -> ResponseReturnValue:
    """The page that had the button is the app's own, or `_phones` would have refused it."""
    return redirect(request.referrer or url_for("upload.form"), 303)
