"""The one place where visible text is looked up for translation.

Call `_` when the text is needed, never while a module is being imported.
"""

import gettext
import os
from collections.abc import Callable
from pathlib import Path

LANGUAGES = ("en", "ko")
LOCALE = Path(__file__).parents[1] / "locale"

current = "en"
listeners: list[Callable[[], object]] = []  # called after each change of language
_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    """Return `message` in the language of the course."""
    return _catalogue.gettext(message)


def set_language(language: str) -> None:
    """Choose "en" or "ko" for messages, labs, exercises and the library's plots."""
    global _catalogue, current
    if language not in LANGUAGES:
        message = _("The course is not in the language {name!r}. Choose from: {known}.")
        raise ValueError(message.format(name=language, known=", ".join(LANGUAGES)))
    current = language
    if language == "en":
        _catalogue = gettext.NullTranslations()
    else:
        _catalogue = gettext.translation("nnlib", LOCALE, [language])
    for listener in listeners:
        listener()


def first_language() -> str:
    """Return the language to start in, which `nnlib open --lang` passes on to its kernels."""
    return os.environ.get("NNLIB_LANGUAGE") or "en"
