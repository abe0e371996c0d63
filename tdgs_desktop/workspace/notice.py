"""What a change touched."""

from tdgs_desktop.rules.core.records import Frozen, Id, Record
from tdgs_desktop.rules.model.events import LogLine


class ChangeNotice(Frozen):
    ids: frozenset[Id] = frozenset()  # Added, changed or removed.
    kinds: frozenset[type[Record]] = frozenset()
    logged: tuple[LogLine, ...] = ()
    unlogged: frozenset[int] = frozenset()
    everything: bool = False  # Read it all again, the log too.

    def touches(self, *kinds: type[Record]) -> bool:
        return self.everything or any(issubclass(kind, kinds) for kind in self.kinds)

    def names(self, *ids: Id | None) -> bool:
        return self.everything or not self.ids.isdisjoint(ids)


EVERYTHING = ChangeNotice(everything=True)
