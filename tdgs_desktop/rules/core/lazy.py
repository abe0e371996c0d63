"""Typed caches. Each is kept on the object that it is derived from, and so is never stale."""

from collections.abc import Callable
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

MOST_CACHED = 256  # On one object.


class HasMemo(Protocol):
    @property
    def memo(self) -> dict[object, Any]: ...


T = TypeVar("T")
P = ParamSpec("P")
Owner = TypeVar("Owner", bound=HasMemo)


class lazy(Generic[T]):
    """`functools.cached_property` without Python 3.11's lock, which a forecast would feel."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._name] = self._compute(instance)
        return value


def cached(compute: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Keeps a function's results in its first argument's `memo`, by the other (positional) arguments."""

    def lookup(owner: Owner, /, *arguments: P.args, **_: P.kwargs) -> T:
        memo, key = owner.memo, (compute, arguments)
        try:
            result: T = memo[key]
        except KeyError:
            if len(memo) >= MOST_CACHED:
                memo.clear()
            result = memo[key] = compute(owner, *arguments, **_)
        return result

    def lookup_alone(owner: Owner) -> T:
        try:
            result: T = owner.memo[compute]
        except KeyError:
            result = owner.memo[compute] = compute(owner)  # type: ignore[call-arg]
        return result

    return lookup if compute.__code__.co_argcount > 1 else lookup_alone  # type: ignore[return-value]
