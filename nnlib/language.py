"""The one place where visible text is looked up for translation.

Call `_` when the text is needed, never while a module is being imported.
"""

import gettext

_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    """Return `message` in the language of the course."""
    return _catalogue.gettext(message)
