"""A sheet of results as people keep one: a row for each game, with its date and final scores."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple

from farkle.app.backup.dates import DateOrder, WrittenDate, order_shown, plain, read_date
from farkle.app.backup.spreadsheet import cell_number
from farkle.engine.errors import BadRecord, FarkleError
from farkle.engine.names import MAX_PLAYERS, name_key, read_names
from farkle.engine.text import quote
from farkle.language.messages import listed, say

NO_RESULTS = say(
    "It is neither a record, an export nor a sheet of results. A sheet has a column of dates"
    " with their years, and a column of scores under each player's name."
)
_FIRST_DAY = date(1971, 1, 2)
#: Beside the players, room for notes. Anything further right is passed over.
_MOST_COLUMNS = 2 * MAX_PLAYERS
_MOST_CELLS = 4_000_000
#: A column with nothing as high as this counts something else, such as rounds.
_LEAST_BEST = 100


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", plain(text)))


_DATE = _words_in("date datum fecha day dia jour tag when played")
_WINNER = _words_in(
    "winner winners won ganador ganadora ganadores gagnant gagnante gagnants vainqueur"
    " sieger siegerin gewinner gewinnerin"
)
#: They head a row or a column that sums up the others.
_SUMMING = _words_in(
    "total totals totales totaux sum suma somme summe gesamt subtotal average avg mean media"
    " promedio moyenne schnitt durchschnitt mittelwert wins victorias victoires siege"
    " best high highest highscore top winning margin mejor meilleur"
)
_OTHER = _words_in(
    "game games partida partie spiel match nr no id round rounds rondas manches runden year ano"
    " annee jahr season temporada saison week time target goal objetivo objectif ziel pot"
    " note notes notas notiz notizen comment comments comentarios commentaire kommentar bemerkung"
    " minutes minutos minuten duration duracion duree dauer stake stakes bote apuesta mise einsatz"
)
#: A heading may have one of these beside a player's name.
_SCORE = re.compile(
    r"(?i)(?:['’]s)?[\s_(:-]*(?<![^\W_])(?:final )?(?:scores?|points|pts|puntos|punkte|pkt)"
    r"(?![^\W_])[\s_).:-]*"
)
_DITTO = "\"'“”„〃"
#: 10,250 without quotes is two cells of a CSV, and nobody ends a game on 10.
_SPLIT_SCORE = re.compile(r"(?!50)[1-9]\d?,\d{3}")
#: Meant as a score, such as 10O50 or 10,050 (won).
_MISTYPED = re.compile(r"\d[\dOol]?[,. ]?[\dOol]{3} ?(\(.*\)|\W{0,3})")
_ABSENT = re.compile(r"\W*(|x|n/?a|dnp|abs\w*|abw\w*|aus\w*|away|fehlt\w*)\W*")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Final(NamedTuple):
    """How one game ended."""

    line: int
    day: date
    scores: dict[str, int]
    winners: tuple[str, ...]


@dataclass
class Results:
    #: In the order that they were played.
    games: list[Final] = field(default_factory=list)
    #: How it was read, wherever that could be doubted.
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    #: The two days that a date could mean, the day first. No game is read until that is settled.
    unclear_date: tuple[str, ...] = ()


def read_results(text: str, order: DateOrder | None = None) -> Results:
    """A row that cannot be read is named, and spoils no other."""
    rows, column = max((_dated_rows(text, separator) for separator in ",;\t|"), key=_fit)
    if not _fit((rows, column))[0]:
        raise BadRecord(NO_RESULTS)
    dates = {line: day for line, cells in rows if (day := read_date(cells[column]))}
    results, order = Results(), order or order_shown(dates.values())
    if row := next((row for row in rows if row.line in dates and dates[row.line].ambiguous), None):
        cell, written = quote(row.cells[column]), dates[row.line]
        if order is None:
            why = say(
                "The date {date} is ambiguous. Does the day or the month come first?", date=cell
            )
            readings = str(written.day_first), str(written.month_first)
            return Results(problems=[_on(row, why)], unclear_date=readings)
        results.notes.append(
            say("{date} is read with the day first.", date=cell)
            if order == "day-first"
            else say("{date} is read with the month first.", date=cell)
        )
    for header, *body in _parts(rows, column, dates):
        _Part(header, body, column, dates, results).read(order)
    games = results.games
    if sum((a.day > b.day) - (a.day < b.day) for a, b in pairwise(games)) > 0:
        games.reverse()
    games.sort(key=lambda game: (game.day, dates[game.line].minutes if game.line in dates else 0))
    return results


def _dated_rows(text: str, separator: str) -> tuple[list[Row], int]:
    """The rows, all as long as the longest, and the column that has the dates."""
    reader, rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), []
    try:
        for cells in reader:
            if any(cells := [" ".join(cell.split()) for cell in cells[:_MOST_COLUMNS]]):
                rows.append(Row(reader.line_num, cells))
    except csv.Error:
        return [], 0
    dated = Counter[int]()
    for _, cells in rows[:200]:
        for at, cell in enumerate(cells):
            # A bare number is a score, unless its column is headed as the date.
            dated[at] += 1000 * (plain(cell) in ("date", "datum", "fecha"))
            dated[at] += cell_number(cell) is None and read_date(cell) is not None
    width = max((len(cells) for _, cells in rows), default=0)
    if width * len(rows) > _MOST_CELLS:
        return [], 0
    rows = [Row(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    return rows, max(dated, key=dated.__getitem__, default=0)


def _fit(found: tuple[list[Row], int]) -> tuple[int, int]:
    """How many of the first rows look like games, and how many scores they have."""
    rows, column = found
    counts = [len(_scores(row, column)) for row in rows[:200] if read_date(row.cells[column])]
    return sum(map(bool, counts)), sum(counts)


def _scores(row: Row, column: int) -> list[int]:
    cells = row.cells[:column] + row.cells[column + 1 :]
    return [score for score in map(_score, cells) if score is not None]


def _score(cell: str) -> int | None:
    """With any star for the winner, or word for points."""
    return cell_number(_SCORE.sub("", cell[:40]).strip("*!★🏆👑 ")) if cell else None


def _parts(rows: list[Row], column: int, dates: dict[int, WrittenDate]) -> Iterator[list[Row]]:
    """Each header with the rows under it. A new year may have a new one, with other players."""

    def headings(row: Row) -> int:
        return sum(bool(cell) and _score(cell) is None for cell in row.cells)

    first = next(at for at, row in enumerate(rows) if row.line in dates and _scores(row, column))
    if not first:
        raise BadRecord(say("It needs the players' names in a row above their scores."))
    top = max(
        range(first),
        key=lambda at: (plain(rows[at].cells[column]) in _DATE, headings(rows[at]), at),
    )
    part = [rows[top]]
    for row in rows[top + 1 :]:
        again = row.cells[column] == part[0].cells[column] or row.line not in dates
        if again and not _scores(row, column) and len({*row.cells} & {*part[0].cells} - {""}) > 1:
            yield part
            part = []
        part.append(row)
    yield part


class _Part:
    """The rows under one header."""

    def __init__(
        self,
        header: Row,
        body: list[Row],
        column: int,
        dates: dict[int, WrittenDate],
        results: Results,
    ) -> None:
        self.body, self.column, self.dates, self.results = body, column, dates, results
        self.winner: int | None = None
        self.players: dict[int, str] = {}
        #: By column: the sum, the highest and the number of the scores above.
        self.so_far: dict[int, tuple[int, int, int]] = {}
        dated, others = [row for row in body if row.line in dates], []
        for at, heading in enumerate(header.cells):
            words, name = _words_in(heading), _SCORE.sub(" ", heading)
            cells = [row.cells[at] for row in dated]
            if at == column or not any(cells):
                continue
            if not _are_scores(cells):
                if words & _WINNER:
                    self.winner = at
                elif words and not words & (_DATE | _SUMMING | _OTHER):
                    others.append(quote(heading))
            elif words & (_DATE | _WINNER | _SUMMING | _OTHER) or (heading and not name.strip()):
                others.append(quote(heading))
            elif not heading:
                why = say(
                    "Column {column} has scores, but no name in line {line}.",
                    column=at + 1,
                    line=header.line,
                )
                raise BadRecord(why)
            else:
                self.players[at] = name.strip()
        if dated and not self.players:
            raise BadRecord(say("It needs a column of scores under each player's name."))
        note = say("These columns are not players: {columns}.", columns=listed(others))
        results.notes += [note] if others and note not in results.notes[:10] else []

    def read(self, order: DateOrder | None) -> None:
        above: Final | None = None
        for row in self.body:
            try:
                above = self._game(row, order, above)
            except FarkleError as error:
                above = None
                self.results.problems.append(_on(row, error.message))
            self.results.games += [above] if above else []

    def _game(self, row: Row, order: DateOrder | None, above: Final | None) -> Final | None:
        """None for a row that is no game, such as a heading or the totals."""
        scores = {at: n for at in self.players if (n := _score(row.cells[at])) is not None}
        if row.line in self.dates:
            if not (scores or any(_MISTYPED.fullmatch(row.cells[at]) for at in self.players)):
                return None
        elif not scores or self._sums_up(row, scores):
            return None
        for at, score in scores.items():
            total, best, count = self.so_far.get(at, (0, score, 0))
            self.so_far[at] = total + score, max(best, score), count + 1
        day = self._day(row, order, above)
        for at, name in self.players.items():
            given = row.cells[at]
            if at not in scores and not _ABSENT.fullmatch(plain(given)):
                why = say("{given} is not a score for {name}.", given=quote(given), name=name)
                raise BadRecord(why)
            if _SPLIT_SCORE.fullmatch(pair := ",".join(row.cells[at : at + 2])) and at in scores:
                raise BadRecord(say("Put {score} in quotes, or leave out its comma.", score=pair))
        names = read_names(self.players[at] for at in scores)
        named = dict(zip(names, scores.values(), strict=True))
        return Final(row.line, day, named, self._winners(row, named))

    def _day(self, row: Row, order: DateOrder | None, above: Final | None) -> date:
        cell, written = row.cells[self.column], self.dates.get(row.line)
        if above and not cell.strip(_DITTO):
            self.results.notes.append(
                _on(row, say("It has no date, so it takes that of the line above."))
            )
            return above.day
        if not (day := written and written.on(order)):
            why = say("{date} is not a date such as 2026-12-25.", date=quote(cell))
            raise BadRecord(why if cell else say("It has no date."))
        # A phone far to the east of the server may be a day ahead of it.
        if not _FIRST_DAY <= day <= date.today() + timedelta(days=1):
            raise BadRecord(say("The game's date must be between 1971 and today."))
        return day

    def _sums_up(self, row: Row, scores: dict[int, int]) -> bool:
        """It is labelled so, counts wins, or has each player's total, best or average."""

        def sums_up(at: int, value: int) -> bool:
            total, best, count = self.so_far.get(at, (0, 0, 1))
            return value in (total, best, round(total / count))

        labelled = _words_in(" ".join(row.cells[: min(self.players)])) & _SUMMING
        counts = max(scores.values()) < _LEAST_BEST
        return bool(labelled) or counts or all(map(sums_up, scores, scores.values()))

    def _winners(self, row: Row, scores: dict[str, int]) -> tuple[str, ...]:
        """Whoever the Winner column names, by their name or its start, or else the highest."""
        best = tuple(name for name in scores if scores[name] == max(scores.values()))
        cell = name_key(given := "" if self.winner is None else row.cells[self.winner])
        keys, named = {name_key(name): name for name in self.players.values()}, set[str]()
        parts = [cell] if cell in keys else re.split(r"[&,/+]| (?:and|y|et|und) ", cell)
        parts = [part.strip() for part in parts if part.strip() and cell != "n/a"]
        for part in parts:
            found = (
                [part] if part in keys else [k for k in keys if plain(k).startswith(plain(part))]
            )
            named.update(found if len(found) == 1 else ())
        for key in sorted(named - set(map(name_key, scores))):
            raise BadRecord(say("{name} is named as the winner, but has no score.", name=keys[key]))
        winners = tuple(name for name in scores if name_key(name) in named) or best
        if not set(winners) <= set(best):
            why = say("{name} is named as the winner, with a lower score.", name=listed(winners))
            self.results.notes.append(_on(row, why))
        elif len(best) > 1 and len(named) < len(parts):
            why = say(
                "{given} is read as a win for {name}.", given=quote(given), name=listed(winners)
            )
            self.results.notes.append(_on(row, why))
        return winners


def _are_scores(cells: list[str]) -> bool:
    scores = [score for score in map(_score, cells) if score is not None]
    words = [c for c in cells if not (re.search(r"\d", c[:2]) or _ABSENT.fullmatch(plain(c)))]
    if not scores:
        return not words and any(map(_MISTYPED.fullmatch, cells))
    return len(scores) >= len(words) and any(abs(n) >= _LEAST_BEST or n <= 0 for n in scores)


def _on(row: Row, sentence: str) -> str:
    return say("Line {line}: {sentence}", line=row.line, sentence=sentence)
