"""Every game that was played: its story, the group's statistics, export and import."""

from farkle.app.history.finding import find_record

__all__ = ["find_record"]
