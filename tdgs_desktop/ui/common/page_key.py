"""Names for the pages of the window."""

from enum import StrEnum


class PageKey(StrEnum):
    """A page, for `Session.show_requested`. The values are stored in the preferences, and never shown."""

    CAMPAIGN = "Campaign"
    CHARACTERS = "Characters"
    LIBRARY = "Library"
    ENCOUNTER = "Encounter"


def page_with_key(key: str) -> PageKey | None:
    return next((each for each in PageKey if each == key), None)
