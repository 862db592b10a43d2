"""The list of games, and one game in full."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from farkle.app.history import story
from farkle.app.history.fairness import Faces
from farkle.app.rule_names import as_saved
from farkle.engine.records.record import Record
from farkle.engine.records.sheet import Entry
from farkle.engine.rules.card import highlights, scoring_table, title
from farkle.engine.rules.rule_set import RuleSet
from farkle.store.summaries import Listed, Result, Summary
from farkle.terminal.history.layout import faces_section, section, shortened, table
from farkle.terminal.history.race import race_chart
from farkle.terminal.words import counted

_NAME = 14
_NAMED_PLAYERS = 8


def game_list(games: list[Listed], total: int) -> Group:
    if not games:
        return Group(Text("No games yet. Start one with: farkle"))
    rows = table("Game", "Started", "Result", words=3)
    rows.columns[1].no_wrap = True
    rows.columns[0].min_width = 12
    for game in games:
        order = story.ranked(game.seats)
        scores = [
            f"{shortened(result.name, _NAME)} {_final(result)}" for result in order[:_NAMED_PLAYERS]
        ]
        if order[_NAMED_PLAYERS:]:
            scores.append(f"and {len(order) - _NAMED_PLAYERS} more")
        state = ", unfinished" if game.state == "unfinished" else ""
        result = Text.assemble((story.headline(game), "bold"), state, "\n", ", ".join(scores))
        rows.add_row(Text(game.id, "cyan"), f"{story.local(game.started):%Y-%m-%d %H:%M}", result)
    more = f" Add --all for all {total:,}." if total > len(games) else ""
    return Group(rows, Text(), Text(f"See one with: farkle history GAME.{more}", "dim"))


def one_game(record: Record, summary: Summary, saved: list[RuleSet], width: int) -> Group:
    rules = record.latest_rules
    own = as_saved(rules, saved)
    parts: list[RenderableType] = [
        Text.assemble((story.headline(summary), "bold"), f": {story.scoreline(summary)}."),
        Text(f"Game {record.id}, {story.when(record.started or '')}, {record.dice} dice.", "dim"),
    ]
    if bots := [str(result.person) for result in summary.results if result.bot]:
        parts.append(Text(f"With {', '.join(bots)}.", "dim"))
    scoring = ", ".join(f"{line.label.lower()} = {line.worth}" for line in scoring_table(rules))
    in_brief = Text(f"{', '.join(highlights(rules))}.")
    parts += section(
        own.name or f"{title(rules)} rules", in_brief, Text(f"Scoring: {scoring}.", "dim")
    )
    parts += [Text(own.line)] if own.line else []
    carried = story.carried_over(record, summary)
    if summary.sheet or carried:
        changes = (Text(change.sentence) for change in story.rule_changes(record, summary))
        parts += section("The sheet", *_sheets(summary, carried, width), *changes)
    if summary.sheet:
        parts += section("The race", race_chart(record, summary, width))
    parts += faces_section(Faces.of(summary.results))
    if summary.state == "unfinished" and (record.moves or carried):
        parts += [Text(), Text(f"Carry on with: farkle history {record.id} --resume", "dim")]
    return Group(*parts)


def _sheets(summary: Summary, carried: list[int] | None, width: int) -> Iterator[RenderableType]:
    """The sheet, in as many strips as it takes to fit everyone."""
    rows = story.sheet_rows(summary)
    columns = [
        [
            Text(shortened(result.name, _NAME), "bold"),
            *([Text(f"{carried[seat]:,}", "dim")] if carried else []),
            *(_cell(row.cells[seat]) for row in rows),
            Text(_final(result), "bold"),
        ]
        for seat, result in enumerate(summary.seats)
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


def _final(result: Result) -> str:
    return f"{result.score:,}" + ("" if result.stayed else " (left)")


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


def question(game_id: str, summary: Summary) -> str:
    if not summary.seats:
        return f"Delete the damaged game {game_id} for good?"
    players = counted(len(summary.seats), "player")
    return (
        f"Game {game_id}, {players}. {story.headline(summary)}: {story.scoreline(summary)}.\n"
        "Delete it for good?"
    )
