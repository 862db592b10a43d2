"""The group's statistics, and one player's."""

from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from farkle.app.history.statistics import PlayerStatistics, Standings, Totals
from farkle.language.messages import listed
from farkle.store.summaries import Person
from farkle.terminal.console import counted
from farkle.terminal.history.parts import day, faces_section
from farkle.terminal.layout import section, table

_COUNTS = ("games", "finished", "wins", "turns", "share", "fair_share", "streak", "best_streak")


def everyone(group: Standings, tonight: Standings | None, in_group: str) -> Group:
    """`tonight` is told first, unless dates were asked for."""
    parts: list[RenderableType] = []
    if tonight and tonight.games:
        parts += section(f"Tonight: {counted(tonight.games, 'game')}", _wins(tonight.players))
    heading = "All games" if tonight else counted(group.games, "game")
    parts += section(heading, _wins(group.players))
    if champions := [each.name for each in group.players if each.champion]:
        parts.append(Text(f"Most wins: {listed(champions)}.", "bold"))
    if rollers := [each for each in group.players if each.turns]:
        parts += section("Turns", _turns(rollers))
    if group.records:
        records = table("", "", "", "", "", words=5)
        records.columns[1].justify = "right"
        for place in (0, 1, 3):
            records.columns[place].no_wrap = True
        records.columns[4].min_width = 12
        for each in group.records:
            value, game = Text(each.figure.text or "", "bold"), Text(each.game, "dim")
            records.add_row(each.figure.label, value, each.holder.name, day(each.started), game)
        parts += section("Records", records)
    hint = Text(f"For head to head: farkle stats NAME{in_group}", "dim")
    return Group(*parts[1:], *faces_section(group.faces), Text(), hint)


def _wins(players: list[Totals]) -> Table:
    rows = table("Player", "Games", "Wins", "Share", "Fair share", "Most in a row")
    for each in players:
        shares = _percent(each.share), _percent(each.fair_share)
        rows.add_row(
            each.label, f"{each.games:,}", f"{each.wins:,}", *shares, str(each.best_streak)
        )
    return rows


def _turns(players: list[Totals]) -> Table:
    rows = table("Player", *(figure.label for figure in players[0].figures))
    for each in players:
        rows.add_row(each.label, *(figure.text or "-" for figure in each.figures))
    return rows


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def one_player(player: PlayerStatistics) -> Group:
    totals = player.totals
    also = f", also spelled {listed(player.spellings)}" if player.spellings else ""
    figures = table("", "")
    figures.add_row("Games", f"{totals.games:,}")
    figures.add_row("Wins", f"{totals.wins:,} of {totals.contests:,} finished")
    figures.add_row("Share of wins", _percent(totals.share))
    figures.add_row("A fair share", _percent(totals.fair_share))
    figures.add_row("Wins in a row", f"{totals.streak:,} now, {totals.best_streak:,} at most")
    for figure in totals.figures:
        figures.add_row(figure.label, figure.text or "-")
    parts: list[RenderableType] = [Text.assemble((totals.label, "bold"), also), figures]
    if player.rivals:
        rivals = table("Against", "Ahead", "Behind", "Level")
        for each in player.rivals:
            counts = each.ahead, each.behind, each.level
            rivals.add_row(each.rival.label, *(f"{count:,}" for count in counts))
        parts += section("Head to head, at the finish", rivals)
    return Group(*parts, *faces_section(player.faces))


def everyone_json(group: Standings, tonight: Standings) -> dict[str, Any]:
    records = ((each.figure, each.holder, each.game) for each in group.records)
    return {
        "players": list(map(_totals_json, group.players)),
        "champions": [each.name for each in group.players if each.champion],
        "records": {
            figure.key: {"value": figure.value, "name": holder.name, "game": game}
            for figure, holder, game in records
        },
        "tonight": {"games": tonight.games, "players": list(map(_totals_json, tonight.players))},
        "faces": group.faces.counts,
    }


def one_player_json(player: PlayerStatistics) -> dict[str, Any]:
    rivals = [
        _person_json(each.rival) | {"ahead": each.ahead, "behind": each.behind, "level": each.level}
        for each in player.rivals
    ]
    more = {"spellings": player.spellings, "head_to_head": rivals, "faces": player.faces.counts}
    return _totals_json(player.totals) | more


def _totals_json(totals: Totals) -> dict[str, Any]:
    figures = {figure.key: figure.value for figure in totals.figures}
    return {
        **_person_json(totals),
        **{key: getattr(totals, key) for key in _COUNTS},
        **figures,
        "biggest_loss": figures["biggest_loss"] or None,  # A farkle entered bare has no amount.
    }


def _person_json(person: Person) -> dict[str, Any]:
    return {"name": person.name, "bot": person.bot}
