"""The list of games, and one game in full with its sheet and its race drawn in letters."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain
from string import ascii_uppercase
from typing import Any

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from farkle.app.history.games import GameList, PastGame
from farkle.app.history.story import GameLine, local
from farkle.engine.records.sheet import Entry
from farkle.store.summaries import PastSeat
from farkle.terminal.console import console, counted
from farkle.terminal.history.parts import day, faces_section
from farkle.terminal.layout import section, shortened, table

_NAME = 14
_NAMED_PLAYERS = 8
_COLOURS = ("yellow", "cyan", "magenta", "green", "red", "blue")
_HEIGHT = 12
_WIDEST_ROUND = 6


def game_list(listed: GameList, in_group: str) -> Group:
    rows = table("Game", "Started", "Result", words=3)
    rows.columns[1].no_wrap = True
    rows.columns[0].min_width = 12
    for game in listed.games:
        order = sorted(game.seats, key=lambda seat: seat.rank)
        scores = [f"{shortened(s.name, _NAME)} {_final(s)}" for s in order[:_NAMED_PLAYERS]]
        if order[_NAMED_PLAYERS:]:
            scores.append(f"and {len(order) - _NAMED_PLAYERS} more")
        state = ", unfinished" if game.state == "unfinished" else ""
        result = Text.assemble((game.headline, "bold"), state, "\n", ", ".join(scores))
        started = local(game.started).strftime("%Y-%m-%d" if game.scores_only else "%Y-%m-%d %H:%M")
        rows.add_row(Text(game.id, "cyan"), started, result)
    more = f" Add --all for all {listed.total:,}." if listed.total > len(listed.games) else ""
    return Group(rows, Text(), Text(f"See one with: farkle history GAME{in_group}.{more}", "dim"))


def one_game(game: PastGame, in_group: str) -> Group:
    if game.scores_only:
        scores = (
            Text(f"{seat.name} {_final(seat)}")
            for seat in sorted(game.seats, key=lambda seat: seat.rank)
        )
        return Group(
            Text(game.headline, "bold"),
            Text(f"Game {game.id}, {day(game.started)}.", "dim"),
            *scores,
        )
    when, width = f"{day(game.started)}, {local(game.started):%H:%M}", console().width
    parts: list[RenderableType] = [
        Text.assemble((game.headline, "bold"), f": {game.scoreline}."),
        Text(f"Game {game.id}, {when}, {game.dice} dice.", "dim"),
    ]
    if bots := [each.label for seat in game.seats for each in (seat, *seat.members) if each.bot]:
        parts.append(Text(f"With {', '.join(bots)}.", "dim"))
    if card := game.card:
        scoring = ", ".join(f"{line.label.lower()} = {line.worth}" for line in card.scoring)
        in_ascii = Text(f"Scoring: {scoring.replace('×', 'x')}.", "dim")
        parts += section(card.title, Text(f"{', '.join(card.highlights)}."), in_ascii)
    parts += [Text(game.line)] if game.line else []
    if game.sheet or game.carried_over:
        changes = (Text(change.sentence) for change in game.rule_changes)
        parts += section("The sheet", *_sheets(game, width), *changes)
    if game.sheet:
        parts += section("The race", race_chart(game, width))
    parts += faces_section(game.faces)
    if game.state == "unfinished":
        command = f"farkle history {game.id} --resume{in_group}"
        parts += [Text(), Text(f"Carry on with: {command}", "dim")]
    return Group(*parts)


def deletion_question(game: PastGame) -> str:
    if not game.seats:
        return f"Delete the damaged game {game.id} for good?"
    players = counted(len(game.seats), "player")
    return f"Game {game.id}, {players}. {game.headline}: {game.scoreline}.\nDelete it for good?"


def _sheets(game: PastGame, width: int) -> Iterator[RenderableType]:
    """The sheet, in as many strips as it takes to fit everyone."""
    rows, carried = game.sheet, game.carried_over
    columns = [
        [
            Text(shortened(seat.name, _NAME), "bold"),
            *([Text(f"{carried[place]:,}", "dim")] if carried else []),
            *(_cell(row.cells[place]) for row in rows),
            Text(_final(seat), "bold"),
        ]
        for place, seat in enumerate(game.seats)
    ]
    strips: list[list[list[Text]]] = []
    room = 0
    for column in columns:
        needed = 2 + max(cell_len(line) for cell in column for line in cell.plain.split("\n"))
        if needed > room:
            strips.append([])
            room = width - len("Round")
        strips[-1].append(column)
        room -= needed
    for place, strip in enumerate(strips):
        sheet = table("", *[""] * len(strip))
        paper = ["Paper"] if carried else []
        labels = "Round", *paper, *(str(row.round) for row in rows), "Total"
        for label, *cells in zip(labels, *strip, strict=True):
            sheet.add_row(Text(label, "dim"), *cells)
        yield Group(Text(), sheet) if place else sheet
    yield Text("Each turn, then the running total.", "dim")


def _final(seat: PastSeat) -> str:
    return f"{seat.score:,}" + ("" if seat.stayed else " (left)")


def _cell(entries: list[Entry]) -> Text:
    return Text("\n").join(
        Text.assemble((_aside(entry), "dim"), _worded(entry), (f" {entry.total:>6,}", "dim"))
        for entry in entries
    )


def _aside(entry: Entry) -> str:
    roller = f"{shortened(entry.roller, _NAME)}: " if entry.roller else ""
    return roller + (f"(adopted {entry.adopted:,}) " if entry.adopted else "")


def _worded(entry: Entry) -> Text:
    match entry.kind:
        case "bank":
            return Text(f"{entry.points:,}")
        case "gift":
            return Text(f"gift {entry.points:+,}", "cyan")
        case "instant_win":
            return Text("instant win", "yellow")
        case "adjust":
            return Text(f"adjust {entry.points:+,}", "cyan")
        case "skip":
            return Text("skip", "dim")
    word = "went over" if entry.over else "farkle"
    return Text(f"{word} {entry.penalty:+,}" if entry.penalty else word, "red")


def race_chart(game: PastGame, width: int) -> Group:
    """The leaders' scores after each round. More than a few lines would be a blur."""
    target = game.goal
    shown = sorted(game.seats, key=lambda seat: seat.rank)[: len(_COLOURS)]
    lines = [game.race[game.seats.index(seat)] for seat in shown]
    marks = _marks([seat.name for seat in shown])
    low, high = min(chain(*lines)), max(target or 50, *chain(*lines))
    rounds = len(lines[0]) - 1

    def height(score: float) -> int:
        return round((score - low) / (high - low) * _HEIGHT)

    labels = {height(score): f"{score:,}" for score in (low, high, 0, target or 0)}
    margin = max(map(len, labels.values()))
    span = max(1, min(rounds * _WIDEST_ROUND, width - margin - 4))
    rises = range(_HEIGHT + 1)
    grid = [
        [Text("-" if target and y == height(target) else " ", "dim")] * (span + 1) for y in rises
    ]
    for line, mark, colour in reversed(list(zip(lines, marks, _COLOURS, strict=False))):
        for x in range(span + 1):
            done, part = divmod(x * rounds, span)
            score = line[done] + (line[min(done + 1, rounds)] - line[done]) * part / span
            grid[height(score)][x] = Text(mark, colour)
    rows = [
        Text.assemble((f"{labels.get(y, ''):>{margin}} |", "dim"), *grid[y])
        for y in reversed(rises)
    ]
    key = [
        Text.assemble((mark, colour), f" {seat.name}")
        for seat, mark, colour in zip(shown, marks, _COLOURS, strict=False)
    ]
    if others := len(game.seats) - len(shown):
        key.append(Text(f"({others} more not drawn)", "dim"))
    return Group(
        *rows,
        Text(f"{'':>{margin}} +{'-' * (span + 1)}", "dim"),
        Text(f"{f'round {game.sheet[-1].round}':>{margin + span + 3}}", "dim"),
        Text("   ").join(key),
    )


def _marks(names: list[str]) -> list[str]:
    """A different letter for each, from their own name where possible."""
    marks: list[str] = []
    for name in names:
        letters = chain(name.upper(), ascii_uppercase)
        marks.append(next(m for m in letters if m in ascii_uppercase and m not in marks))
    return marks


def game_list_json(listed: GameList) -> dict[str, Any]:
    return {"total": listed.total, "games": list(map(_line_json, listed.games))}


def one_game_json(game: PastGame) -> dict[str, Any]:
    names = {seat.player: seat.name for seat in game.seats}
    entries = [entry for row in game.sheet for cell in row.cells for entry in cell]
    entries.sort(key=lambda entry: (entry.move, entry.side_effect))
    sheet = [asdict(entry) | {"player": names[entry.player]} for entry in entries]
    more = {"sheet": sheet, "race": game.race, "faces": game.faces.counts}
    return _line_json(game) | game.setup | more


def _line_json(game: GameLine) -> dict[str, Any]:
    return {
        "id": game.id,
        "started": game.started,
        "dice": game.dice,
        "finished": game.state == "finished",
        "rounds": game.rounds,
        "players": [seat.name for seat in game.seats],
        "scores": [seat.score for seat in game.seats],
        "winners": [seat.name for seat in game.seats if seat.won],
    }
