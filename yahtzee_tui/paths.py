"""Where things are stored, and how a file gets there whole."""

import os
from pathlib import Path

HOME_VARIABLE = "YAHTZEE_TUI_HOME"
_APP = "yahtzee-tui"


def data_folder() -> Path:
    """The folder of games and settings. It may not exist yet."""
    if home := os.environ.get(HOME_VARIABLE):
        return Path(os.path.expanduser(home))  # noqa: PTH111 - pathlib's raises on ~nobody
    import platformdirs

    return platformdirs.user_data_path(_APP, appauthor=False)


def cache_folder() -> Path:
    """The folder of solved tables. It may not exist yet."""
    if os.environ.get(HOME_VARIABLE):
        return data_folder() / "tables"
    import platformdirs

    return platformdirs.user_cache_path(_APP, appauthor=False)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` so that no reader ever sees half of it. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
