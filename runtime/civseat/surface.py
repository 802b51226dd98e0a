"""For programs: the generated spec as data, and reading what people type against it."""

from civseat.core.bounds import Excess
from civseat.core.documents import find_document, read_document
from civseat.core.spelling import fold, nearest_first, quoted
from civseat.core.suggestions import listed_in, listing_of
from civseat.core.surface import Call, Json, Operation, Surface

__all__ = [
    "Call",
    "Excess",
    "Json",
    "Operation",
    "Surface",
    "find_document",
    "fold",
    "listed_in",
    "listing_of",
    "nearest_first",
    "quoted",
    "read_document",
]
