from pathlib import Path


def solutions(folder: Path) -> list[Path]:
    return []
