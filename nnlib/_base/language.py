"""The one place where visible text is looked up for translation.

Call `_` when the text is needed, never while a module is being imported.
"""

import gettext
import os
import sys
from collections.abc import Callable
from pathlib import Path

LANGUAGES = ("en", "ko")
LOCALE = Path(__file__).parents[1] / "locale"
LABEL = "label"  # the context of the words in a lesson's own code cells

current = "en"
listeners: list[Callable[[], object]] = []  # called after each change of language
_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    """Return `message` in the language of the course."""
    return _catalogue.gettext(message)


def cell_label(words: str) -> str:
    """Return the translation of words from a lesson's code, or else the words themselves."""
    return _catalogue.pgettext(LABEL, words)


def set_language(language: str) -> None:
    """Choose "en" or "ko" for messages, labs, exercises and the lessons' labels."""
    global _catalogue, current
    if language not in LANGUAGES:
        message = _("The course is not in the language {name!r}. Choose from: {known}.")
        raise ValueError(message.format(name=language, known=", ".join(LANGUAGES)))
    current = language
    if language == "en":
        _catalogue = gettext.NullTranslations()
    else:
        _catalogue = gettext.translation("nnlib", LOCALE, [language])
    if "IPython" in sys.modules:
        from nnlib import cell_labels

        cell_labels.switch(on=language != "en")
    for listener in listeners:
        listener()


def first_language() -> str:
    """Return the language to start in, which `nnlib open --lang` passes on to its kernels."""
    return os.environ.get("NNLIB_LANGUAGE") or "en"
