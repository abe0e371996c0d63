"""The dialogs of the Encounter page: the forecast, and the end of a scene."""
