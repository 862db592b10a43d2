"""A database in memory's file system, which can say which of its pages have changed."""

from pathlib import Path

from farkle.store.database import Database

# The write-ahead log, from https://sqlite.org/fileformat.html: a header, and then a frame for each
# page written, whose own header starts with the page's number.
_LOG_HEADER, _FRAME_HEADER = 32, 24


class PagedDatabase(Database):
    def __init__(self, path: Path) -> None:
        super().__init__(path, waits=False)
        self._sql.execute("PRAGMA wal_autocheckpoint = 0")
        (self._page_size,) = self._sql.execute("PRAGMA page_size").fetchone()

    def take_changes(self) -> dict[int, bytes]:
        """Every page written since the last call, by where in the file it starts."""
        size = self._page_size
        log = Path(f"{self.path}-wal").read_bytes()
        frames = range(_LOG_HEADER, len(log), _FRAME_HEADER + size)
        starts = {(int.from_bytes(log[at : at + 4]) - 1) * size for at in frames}
        if not starts:
            return {}
        # The log may also hold what was rolled back, so the contents come from the file.
        (unfinished, _, _) = self._sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if unfinished:
            raise RuntimeError("a transaction was left open")
        pages = {}
        with self.path.open("rb", buffering=0) as file:
            for start in starts:
                file.seek(start)
                if page := file.read(size):
                    pages[start] = page
        return pages
