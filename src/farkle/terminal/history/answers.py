"""The `--json` answers of `farkle history` and `farkle stats`."""

from typing import Any

from farkle.app.history import statistics, story
from farkle.app.history.fairness import Faces
from farkle.engine.records.record import Record
from farkle.store.summaries import Listed, Summary
from farkle.store.tallies import Totals

Json = dict[str, Any]


def game_list(games: list[Listed], total: int) -> Json:
    listing = [{"id": g.id, "started": g.started, "dice": g.dice, **_result(g)} for g in games]
    return {"total": total, "games": listing}


def one_game(record: Record, summary: Summary) -> Json:
    names = {result.player: result.name for result in summary.seats}
    sheet = [
        {
            "round": entry.round,
            "player": names[entry.player],
            "kind": entry.kind,
            "points": entry.points,
            "penalty": entry.penalty,
            "total": entry.total,
            "adopted": entry.adopted,
            "over": entry.over,
            "roller": entry.roller,
        }
        for entry in summary.sheet
    ]
    return {
        "id": record.id,
        "started": record.started,
        "dice": record.dice,
        **_result(summary),
        "rules": record.rules.to_dict(),
        **record.extras(),
        "sheet": sheet,
        "race": story.race(record, summary),
        "faces": Faces.of(summary.results).counts,
    }


def _result(game: Listed | Summary) -> Json:
    return {
        "finished": game.state == "finished",
        "rounds": game.rounds,
        "players": [result.name for result in game.seats],
        "scores": [result.score for result in game.seats],
        "winners": [result.name for result in game.seats if result.won],
    }


def everyone(group: statistics.Group) -> Json:
    return {
        "players": list(map(_totals, group.players)),
        "records": {
            key: {"value": best.value, "name": best.person.name, "game": best.game}
            for key, best in group.records.items()
        },
        "tonight": {
            "games": group.tonight.games,
            "players": list(map(_totals, group.tonight.players)),
        },
        "faces": group.faces.counts,
    }


def one_player(career: statistics.Career) -> Json:
    return _totals(career.totals) | {
        "spellings": career.spellings,
        "head_to_head": [
            {**rival._asdict(), "ahead": ahead, "behind": behind, "level": level}
            for rival, ahead, behind, level in career.rivalries
        ],
        "faces": career.faces.counts,
    }


def _totals(totals: Totals) -> Json:
    return {
        **totals.person._asdict(),
        "games": totals.games,
        "finished": totals.finished,
        "wins": totals.wins,
        "turns": totals.turns,
        "points_a_turn": totals.points_a_turn,
        "farkle_rate": totals.farkle_rate,
        "best_turn": totals.best_turn,
        "biggest_loss": totals.biggest_loss or None,
    }
