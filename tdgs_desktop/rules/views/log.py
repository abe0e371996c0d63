"""Events in words."""

from tdgs_desktop.rules.model.events import Event, TextEvent, Topic


def text_of(event: Event) -> str:
    """The sentence, which players may be shown."""
    return event.text if isinstance(event, TextEvent) else ""


def details_of(event: Event) -> tuple[str, ...]:
    """The sums and exact HP behind it, which are for the GM alone."""
    return event.details if isinstance(event, TextEvent) else ()


def topic_of(event: Event) -> Topic:
    return event.topic if isinstance(event, TextEvent) else Topic.ACTION
