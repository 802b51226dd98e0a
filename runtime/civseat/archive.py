"""For programs: saved games and their records, as files."""

from civseat.match.migration import migrate
from civseat.recording import files, maps
from civseat.recording.attention import Gaze
from civseat.recording.recorder import frame
from civseat.saves import Save
from civseat.store.connection import companion, size
from civseat.store.database import Store
from civseat.store.folder import RECORDS, GameFiles, Run, data_folder

__all__ = [
    "RECORDS",
    "GameFiles",
    "Gaze",
    "Run",
    "Save",
    "Store",
    "companion",
    "data_folder",
    "files",
    "frame",
    "maps",
    "migrate",
    "size",
]
