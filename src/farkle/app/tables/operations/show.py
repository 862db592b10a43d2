"""The end of a game, as the screens stage it."""

from farkle.app.askers import Host, Visitor
from farkle.app.operations import operation
from farkle.app.tables import show
from farkle.app.tables.awards import Award, awards_of
from farkle.app.tables.shapes import View


@operation
def awards(at: Visitor) -> list[Award]:
    """Those of the game that has just ended, in the order of giving."""
    return awards_of(at.state)


@operation
def skip_show(at: Host) -> View:
    """Every screen goes straight to the whole result."""
    at.table.do(show.skip)
    return at.live.view
