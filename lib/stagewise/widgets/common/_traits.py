"""What the widgets' synced traits share: checks of a proposed value, and short numbers."""

from collections.abc import Iterable
from typing import Any


def within(proposal: Any, low: float, high: float) -> Any:
    if not low <= proposal.value <= high:
        raise ValueError(
            f"{proposal.trait.name} must be from {low} to {high}, not {proposal.value}"
        )
    return proposal.value


def one_of(proposal: Any, options: Iterable[object]) -> Any:
    if proposal.value not in (known := list(options)):
        raise ValueError(f"{proposal.trait.name} must be one of {known}, not {proposal.value!r}")
    return proposal.value


def short(values: Iterable[Any]) -> list[float]:
    """Four digits are more than a picture shows, and keep the page light."""
    return [float(f"{value:.4g}") for value in values]
