"""The bodies that the routes take and give, for checking and for the OpenAPI description."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt
from starlette.responses import Response

from farkle.app.tables.state import Pace
from farkle.engine.records.record import DiceKind
from farkle.server.live import Live


class _Growing(BaseModel):
    """An answer that may carry more fields than are named."""

    model_config = ConfigDict(extra="allow")


class PlayerView(_Growing):
    name: str


class KeepView(_Growing):
    dice: list[int]
    points: int


class NewsView(_Growing):
    n: int
    kind: str
    text: str


class View(_Growing):
    seq: int
    phase: Literal["lobby", "playing", "over"]
    players: list[PlayerView]
    scores: list[int]
    winners: list[str]
    current: str | None
    turn_points: int
    dice_left: int
    final_round: bool
    faces: list[int]
    keeps: list[KeepView]
    recent: list[NewsView]


def shown(live: Live, status: int = 200) -> Response:
    """The table's view, from the bytes that its listeners get too."""
    return Response(live.json, status, media_type="application/json")


class NewTable(BaseModel):
    rules: dict[str, Any] = {}
    dice: DiceKind = "screen"
    players: list[str] = []


class Hosting(BaseModel):
    code: str
    token: str


class Seating(BaseModel):
    token: str
    seat: int


class Name(BaseModel):
    name: str


class AtSeq(BaseModel):
    seq: StrictInt


class MoveAtSeq(AtSeq):
    move: str = Field(examples=["roll", "keep 1 5; bank"])


class Selection(AtSeq):
    selected: list[Annotated[StrictInt, Field(ge=0, le=5)]] = Field(max_length=6)


class Correction(MoveAtSeq):
    entry: StrictInt = Field(description="The `move` of an entry on the sheet.")
    consent: StrictBool = False


class Start(BaseModel):
    scores: dict[int, StrictInt] = Field({}, description="Carried over from paper, by seat id.")


class Settings(BaseModel):
    rules: dict[str, Any] | None = None
    dice: DiceKind | None = None
    locked: StrictBool | None = None
    coach: StrictBool | None = None
    show_chances: StrictBool | None = None
    pace: Pace | None = None


class HostedSeat(BaseModel):
    name: str = ""
    bot: str | None = None


class Place(BaseModel):
    place: StrictInt


class StandIn(BaseModel):
    bot: str | None


class SeatClaim(BaseModel):
    seat: StrictInt


class Answer(BaseModel):
    approve: StrictBool


class Pairing(BaseModel):
    secret: str | None = None


class RuleSet(Name):
    rules: dict[str, Any]
