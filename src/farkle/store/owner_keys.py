"""The keys of whoever runs the server, as digests."""

from farkle.store.database import Sql

#: Each start makes a key. Older ones stay good, so that a restart locks nobody out.
_KEPT = 500


def add_owner_key(sql: Sql, digest: str) -> None:
    newest = sql.execute("INSERT INTO owner_keys (digest) VALUES (?)", (digest,)).lastrowid
    sql.execute("DELETE FROM owner_keys WHERE number <= ? - ?", (newest, _KEPT))


def is_owner_key(sql: Sql, digest: str) -> bool:
    found = sql.execute("SELECT 1 FROM owner_keys WHERE digest = ?", (digest,))
    return found.fetchone() is not None
