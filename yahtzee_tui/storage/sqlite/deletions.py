"""The games that were deleted on purpose, listed in a file that outlasts damage to the database.

It tells a backup that has rightly lost a game from one that must not, and keeps a rescue from
bringing a deleted game back.
"""

from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from yahtzee_tui.storage.sqlite.file_system import DELETIONS_NAME


def deletion_line(game_id: object, uid: object) -> str:
    """The id counts too: a game that is deleted and then stored again gets a new one."""
    return f"{game_id} {uid!a}"


class Deletions:
    def __init__(self, database_path: Path) -> None:
        self.path = database_path.with_name(DELETIONS_NAME)
        self._uncommitted: list[str] = []

    def watch(self, db: Connection) -> None:
        """Note every game that is deleted through `db`, by whatever statement."""
        db.create_function(
            "note_deletion", 2, lambda *game: self._uncommitted.append(deletion_line(*game))
        )
        db.execute(
            """CREATE TEMP TRIGGER note_deletions AFTER DELETE ON main.games
               BEGIN SELECT note_deletion(old.id, old.uid); END"""
        )

    def begin(self) -> None:
        self._uncommitted.clear()

    def commit(self) -> None:
        if self._uncommitted:
            # A full disk must not stop a deletion.
            with suppress(OSError), self.path.open("a", encoding="ascii") as file:
                file.writelines(f"{line}\n" for line in self._uncommitted)

    def lines(self) -> set[str]:
        try:
            return set(self.path.read_text(encoding="ascii", errors="replace").splitlines())
        except FileNotFoundError:
            return set()
