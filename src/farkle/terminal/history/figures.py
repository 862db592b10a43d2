"""The group's statistics, and one player's."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from farkle.app.history import statistics
from farkle.app.history.story import day
from farkle.language.messages import listed
from farkle.store.tallies import Totals
from farkle.terminal.history.layout import faces_section, section, table
from farkle.terminal.words import counted


def everyone(group: statistics.Group) -> Group:
    if not group.players:
        return Group(Text("No games yet. Start one with: farkle"))
    parts: list[RenderableType] = []
    if group.tonight.games:
        heading = f"Tonight: {counted(group.tonight.games, 'game')}"
        parts += section(heading, _standings(group.tonight.players))
    parts += section("All games", _standings(group.players))
    if group.records:
        records = table("", "", "", "", "", words=5)
        records.columns[1].justify = "right"
        for place in (0, 1, 3):
            records.columns[place].no_wrap = True
        records.columns[4].min_width = 12
        for key, best in group.records.items():
            label, value = statistics.RECORDS[key][0], Text(f"{best.value:,}", "bold")
            records.add_row(
                label, value, str(best.person), day(best.started), Text(best.game, "dim")
            )
        parts += section("Records", records)
    hint = Text("For head to head: farkle stats NAME", "dim")
    return Group(*parts[1:], *faces_section(group.faces), Text(), hint)


def _standings(players: list[Totals]) -> Table:
    rows = table("Player", "Games", "Wins", "Avg turn", "Farkles", "Best turn", "Most lost")
    for totals in players:
        rows.add_row(str(totals.person), f"{totals.games:,}", f"{totals.wins:,}", *_play(totals))
    return rows


def _play(totals: Totals) -> list[str]:
    return [
        f"{totals.points_a_turn:,.0f}" if totals.turns else "-",
        f"{totals.farkle_rate:.0%}" if totals.turns else "-",
        f"{totals.best_turn:,}" if totals.best_turn else "-",
        f"{totals.biggest_loss:,}" if totals.biggest_loss else "-",
    ]


def one_player(career: statistics.Career) -> Group:
    totals = career.totals
    also = f", also spelled {listed(career.spellings)}" if career.spellings else ""
    figures = table("", "")
    figures.add_row("Games", f"{totals.games:,}")
    figures.add_row("Wins", f"{totals.wins:,} of {totals.contests:,} finished")
    labels = "Points a turn", "Farkle rate", "Best turn", "Most lost to a farkle"
    for label, value in zip(labels, _play(totals), strict=True):
        figures.add_row(label, value)
    parts: list[RenderableType] = [Text.assemble((str(totals.person), "bold"), also), figures]
    if career.rivalries:
        rivals = table("Against", "Ahead", "Behind", "Level")
        for rival, *counts in career.rivalries:
            rivals.add_row(str(rival), *(f"{count:,}" for count in counts))
        parts += section("Head to head, at the finish", rivals)
    return Group(*parts, *faces_section(career.faces))
