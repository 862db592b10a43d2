"""English for what only the terminal prints."""


def counted(number: int, one: str, many: str | None = None) -> str:
    """1 round; 2 rounds."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"
