"""Standard streams that wait, however the parent process opened them."""

import os
import sys
from contextlib import suppress


def make_blocking() -> None:
    """Python reads an empty non-blocking pipe as ended, and drops what overfills one."""
    if sys.platform != "win32":
        for descriptor in (0, 1, 2):
            with suppress(OSError):  # it is closed
                os.set_blocking(descriptor, True)
