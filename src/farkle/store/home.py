"""Where the data lives."""

import os
from pathlib import Path


def home() -> Path:
    """`$FARKLE_HOME`, or the platform's folder for user data. It may not exist yet."""
    from platformdirs import user_data_path  # The pocket edition does without it.

    chosen = os.environ.get("FARKLE_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("farkle", appauthor=False)


def solutions_folder() -> Path:
    """The cache of solved rule sets, which is always safe to delete."""
    return home() / "solved"
