"""Names for the types that all of the library uses."""

from typing import TYPE_CHECKING, Any, TypeAlias

from numpy.typing import NDArray

if TYPE_CHECKING:
    from numpy.random import Generator

Array: TypeAlias = NDArray[Any]
Shape: TypeAlias = tuple[int, ...]
Random: TypeAlias = "Generator"  # quoted, so that numpy.random loads on first use
