"""What can go wrong, each with a stable code and a sentence for the player."""

from farkle.engine.text import quote
from farkle.language.messages import say


class FarkleError(Exception):
    """A refusal. `str()` of it is a sentence that a player would understand."""

    code = "refused"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        #: The sentence as data, to be put into the reader's language.
        self.message = message
        self.code = code or self.code
        #: What else the asker is told, by name.
        self.details: dict[str, object] = {}

    @property
    def for_file(self) -> str:
        """The sentence for someone who wrote a file or a flag. It is what `str()` gives."""
        return self.message

    def __str__(self) -> str:
        return self.for_file


class NotFound(FarkleError):
    """What was named does not exist, or no longer does."""

    code = "not_found"


class BadRules(FarkleError):
    """A setting is unknown, or its value is out of bounds."""

    code = "bad_rules"


class BadSetting(BadRules):
    """A setting's value will not do. `message` names it as an editor does, `str()` by its key."""

    def __init__(
        self, message: str, *, by_key: str = "", key: str = "", part: int | None = None
    ) -> None:
        super().__init__(message)
        self._by_key = by_key
        self.key = key
        #: Which of the setting's amounts is at fault, from 0.
        self.part = part
        self.details = {"key": key, "part": part}

    @property
    def for_file(self) -> str:
        return self._by_key


class BadName(FarkleError):
    """A name is empty, too long or taken."""

    code = "bad_name"


class BadDice(FarkleError):
    """Not one to six dice showing 1 to 6."""

    code = "bad_dice"


class BadRecord(FarkleError):
    """The data is not a game's record."""

    code = "bad_record"


class MoveError(FarkleError):
    """A move was refused: `move` is what was asked, and `reason` why not."""

    def __init__(self, move: str, reason: str, code: str | None = None) -> None:
        super().__init__(say("{move}: {reason}", move=quote(move), reason=reason), code)
        self.move = move
        self.reason = reason

    def __reduce__(self) -> tuple[type["MoveError"], tuple[str, str, str]]:
        # Lets the error cross from a worker process.
        return type(self), (self.move, self.reason, self.code)


class MalformedMove(MoveError):
    """The words are not a move."""

    code = "malformed_move"


class IllegalMove(MoveError):
    """A move that the rules do not allow in this position."""

    code = "illegal_move"
