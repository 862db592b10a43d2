"""What the lobby offers: settings, presets, saved rules, bots and last time's people."""

import asyncio
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter

from farkle.engine.errors import NotFound
from farkle.engine.records.record import replay
from farkle.engine.rules.presets import PRESETS, read_rules
from farkle.engine.rules.rules import CLASSIC, SETTINGS
from farkle.server.api import shapes
from farkle.server.services import OWNER_ONLY, IsOwner, Server
from farkle.store import games, rule_sets
from farkle.strategy.bots import BOTS

router = APIRouter(prefix="/api", tags=["rules"])


@router.get("/choices")
async def choices(server: Server, owner: IsOwner) -> dict[str, Any]:
    with server.database.reading() as sql:
        saved, last = rule_sets.saved_rules(sql), games.latest_game(sql)
    # Names are history, which is the owner's alone.
    seated = (await asyncio.to_thread(replay, last)).game.seated if last and owner else ()
    return {
        "settings": [{"key": key, **asdict(setting)} for key, setting in SETTINGS.items()],
        "presets": [
            {"name": p.label, "about": p.about, "rules": p.rules.to_dict()}
            for p in PRESETS.values()
        ],
        "saved": [{"name": name, "rules": rules.to_dict()} for name, rules in saved.items()],
        "last_rules": (last.rules if last else CLASSIC).to_dict(),
        "last_people": [p.name for p in seated if last and p.name not in last.bots],
        "bots": [{"kind": kind, "about": bot.about} for kind, bot in BOTS.items()],
    }


@router.post("/rule-sets", status_code=201)
async def save_rule_set(body: shapes.RuleSet, server: Server, owner: IsOwner) -> shapes.Name:
    """Anyone may add a set. Only whoever runs the server may replace one."""
    rules = read_rules(body.rules)
    with server.database.writing() as sql:
        return shapes.Name(name=rule_sets.save_rules(sql, body.name, rules, overwrite=owner))


@router.delete("/rule-sets", status_code=204, dependencies=OWNER_ONLY)
async def delete_rule_set(name: str, server: Server) -> None:
    with server.database.writing() as sql:
        if not rule_sets.delete_rules(sql, name):
            raise NotFound("No rules are saved under that name.", "no_such_rules")
