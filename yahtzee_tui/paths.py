"""Where things are stored, and how a file gets there whole."""

import os
import sys
import time
from itertools import count
from pathlib import Path

HOME_VARIABLE = "YAHTZEE_TUI_HOME"
DATABASE_NAME = "games.sqlite3"
_APP = "yahtzee-tui"


def data_folder() -> Path:
    """The folder of games and settings. It may not exist yet."""
    folders = _data_folders()
    for name in (DATABASE_NAME, "settings.json"):
        for folder in folders:
            if os.path.exists(folder / name):  # noqa: PTH110 - pathlib's raises if it may not look
                return folder
    return folders[0]


def unused_folders_with_games() -> list[Path]:
    databases = (folder / DATABASE_NAME for folder in _data_folders())
    found = [path for path in databases if os.path.exists(path)]  # noqa: PTH110
    return [path.parent for path in found[1:] if not path.samefile(found[0])]


def _data_folders() -> list[Path]:
    """The proper folder, then any other in which an earlier version may have stored games."""
    if home := os.environ.get(HOME_VARIABLE):
        return [Path(os.path.expanduser(home))]  # noqa: PTH111 - pathlib's raises on ~nobody
    if sys.platform == "darwin":
        # platformdirs follows XDG_DATA_HOME on macOS in some of its versions, and not in others.
        proper = Path.home() / "Library" / "Application Support" / _APP
        xdg_home = os.environ.get("XDG_DATA_HOME", "").strip()
        return [proper, Path(xdg_home, _APP)] if xdg_home else [proper]
    import platformdirs

    return [platformdirs.user_data_path(_APP, appauthor=False)]


def cache_folder() -> Path:
    """The folder of solved rule sets. It may not exist yet."""
    if os.environ.get(HOME_VARIABLE):
        return data_folder() / "tables"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / _APP
    import platformdirs

    return platformdirs.user_cache_path(_APP, appauthor=False)


def dated_path(path: Path, label: str) -> Path:
    """An unused name beside `path`, such as games-damaged-20270101-120000-1.sqlite3."""
    stem = f"{path.stem}-{label}-{time.strftime('%Y%m%d-%H%M%S')}"
    candidates = (path.with_stem(f"{stem}-{number}") for number in count(1))
    return next(candidate for candidate in candidates if not candidate.exists())


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` so that no reader ever sees half of it. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave the name with no content
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
