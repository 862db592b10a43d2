"""One server for many: whoever uses a limit up is refused, and nobody else."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from farkle.app import limits
from farkle.app.application import Application
from farkle.app.backup import importing
from farkle.app.backup.exporting import export
from farkle.app.backup.importing import Import
from farkle.app.coaching.reports import Reports
from farkle.app.roles import Call, Organiser
from farkle.app.tables import table
from farkle.app.tokens import LONG_CODE, new_token
from farkle.engine.rules.presets import PRESETS
from farkle.processes import ProcessRunner
from farkle.server.network import Reach
from farkle.store import games, groups
from farkle.store.database import Database
from tests.app.asking import Party, answer_to, ask, refusal
from tests.app.fakes import FakeRunner

DAY = 86400
PUBLIC = Reach("::1", 1, "https://farkle.test")


def guest(app, address="203.0.113.1", token=None):
    """A new device each time, which gets nobody a new allowance."""
    return Call(app, token or new_token(), address=address, device=new_token())


def start_a_game(app, by, **more):
    party = Party(app, ["Ann"], start=False, by=replace(by, address=new_token()), **more)
    ask(app, "start", replace(by, token=party.host, owner_key=by.token), code=party.code)


def join_a_group(app, by):
    made = ask(app, "make_group", Call(app, on_own_device=True), name="Us")
    ask(app, "join_group", by, group=made["id"], invite=made["invite"], name="Ann")


USES = {
    "TABLES": lambda app, by: ask(app, "open_table", by),
    "GAMES": start_a_game,
    "RULE_SETS": lambda app, by: ask(app, "save_rule_set", by, name=new_token(), rules={}),
    "GROUPS": lambda app, by: ask(app, "make_group", by, name="Us"),
    "MEMBERS": join_a_group,
}


@pytest.fixture
def lower(monkeypatch):
    return lambda name: monkeypatch.setattr(limits, name, replace(getattr(limits, name), most=2))


@pytest.mark.parametrize("name", USES)
def test_a_limit_falls_on_one_address_for_a_day_and_never_on_the_owner(app, owner, lower, name):
    lower(name)
    use = USES[name]
    for _ in range(2):
        use(app, guest(app))
    assert refusal(use, app, guest(app)).code.startswith("too_many")
    use(app, guest(app, "203.0.113.2"))
    for _ in range(3):
        use(app, guest(app, token=owner))
        use(app, Call(app, on_own_device=True))
    app.clock.time += DAY
    use(app, guest(app))


def test_a_refusal_costs_nothing_and_one_home_on_ipv6_is_one_address(app, lower):
    lower("RULE_SETS")
    for _ in range(3):
        assert refusal(ask, app, "save_rule_set", guest(app), name="", rules={}).code == "bad_name"
    for address in ("203.0.113.1", "::ffff:203.0.113.1", "2001:db8::1", "2001:db8::2"):
        USES["RULE_SETS"](app, guest(app, address))
    for address in ("203.0.113.1", "2001:db8::3"):
        assert refusal(USES["RULE_SETS"], app, guest(app, address)).code == "too_many"


def test_a_group_plays_on_when_a_neighbour_has_used_up_its_address(app, lower):
    lower("TABLES")
    made = ask(app, "make_group", guest(app), name="Us")
    for _ in range(2):
        ask(app, "open_table", guest(app))
    member = guest(app, token=made["token"])
    for _ in range(limits.GROUPS_OWN.most):
        ask(app, "open_table", member, group=made["id"])
    assert refusal(ask, app, "open_table", member, group=made["id"]).code == "too_many"


def test_only_the_owners_game_can_be_changed_without_end(app, monkeypatch):
    monkeypatch.setattr(games, "MOST_CHANGES", 3)
    owners, strangers = Party(app, ["Ann"]), Party(app, ["Ann"], by=None)
    for party in (owners, strangers):
        party.play("bank 100", "bank 100")
        party.ask("undo")
    assert strangers.refused("redo") == "too_long"
    assert owners.ask("redo")["scores"] == [200]


def test_a_large_import_counts_as_several(app, monkeypatch):
    monkeypatch.setattr(importing, "_GAMES_AN_IMPORT", 1)
    by = guest(app)
    group = ask(app, "make_group", by, name="Us", in_browser=True)["id"]
    reports = []
    for year in (2024, 2025):
        rows = "".join(f"{year}-01-{day:02},10000,50\n" for day in range(1, 31))
        sheet = f"Date,Ann,Bo\n{rows}".encode()
        reports.append(asyncio.run(Import(Organiser(by, group), sheet).whole()))
    assert [(each.added, len(each.problems)) for each in reports] == [(30, 0), (0, 1)]


def test_guessing_shuts_out_neither_a_player_nor_the_owner_at_the_same_address(app, owner):
    first, second = (Party(app, phones=["Ann"]) for _ in range(2))
    for number in range(limits.WRONG_CODES.most):
        refusal(ask, app, "view", guest(app), code=f"A{number}")
    assert refusal(ask, app, "view", guest(app), code=first.code).code == "too_many_guesses"
    assert ask(app, "view", guest(app, token=first.tokens["Ann"]), code=first.code)
    assert ask(app, "view", guest(app, token=owner), code=second.code)


def test_codes_grow_rather_than_run_out(app, monkeypatch):
    monkeypatch.setattr(table, "new_code", lambda length: "B" * length)
    assert [len(Party(app, start=False).code) for _ in range(3)] == [4, 8, 12]


def test_a_public_server_gives_long_codes_and_a_short_one_is_not_enough(app, home):
    earlier = Party(app, phones=["Ann"])
    public = Application(app.database, app.runner, app.clock, home / "solved", PUBLIC)
    code = Party(public, start=False).code
    typed = f"{code[:4]} {code[4:]}".lower()
    assert (len(code), ask(public, "view", code=typed)["code"]) == (LONG_CODE, code)
    assert refusal(ask, public, "view", guest(public), code=earlier.code).code == "no_such_table"
    assert ask(public, "view", guest(public, token=earlier.tokens["Ann"]), code=earlier.code)


def test_a_game_that_is_imported_with_its_table_gets_a_long_code_too(app, owner, home):
    Party(app, ["Ann"]).play("bank 500")
    backup = "".join(export(Organiser(Call(app, owner))).pieces).encode()
    with Database(home / "public.db") as database:
        public = Application(database, app.runner, app.clock, home, PUBLIC)
        on_it = Call(public, on_own_device=True)
        asyncio.run(Import(Organiser(on_it), backup).whole())
        assert [len(card["code"]) for card in ask(public, "my_games", on_it)] == [LONG_CODE]


def test_an_address_that_keeps_too_much_is_refused_and_nothing_is_deleted(app, owner, monkeypatch):
    monkeypatch.setattr(groups, "MOST_KEPT", 106)
    monkeypatch.setattr(groups, "GROUPS_SHARE", 2)
    made = ask(app, "make_group", guest(app), name="Us")
    member = {"by": guest(app, token=made["token"]), "group": made["id"]}
    kept = [Party(app, ["Ann"], **member), *(Party(app, ["Bo"], by=guest(app)) for _ in range(4))]
    USES["RULE_SETS"](app, guest(app))
    app.clock.time += limits.RECOUNT_SECONDS
    for name in ("TABLES", "GAMES", "RULE_SETS", "GROUPS"):
        assert refusal(USES[name], app, guest(app)).code == "no_room"
        USES[name](app, guest(app, "203.0.113.2"))
    assert all(party.play("bank 100") for party in kept)

    Party(app, ["Ann"], **member)
    app.clock.time += limits.RECOUNT_SECONDS
    assert refusal(Party, app, ["Ann"], **member).code == "no_room"
    ask(app, "delete_loose_games", owner)
    app.clock.time += limits.RECOUNT_SECONDS
    assert Party(app, ["Ann"], **member) and Party(app, ["Bo"], by=guest(app))


@pytest.mark.parametrize("name", USES)
def test_only_the_owner_adds_to_a_full_database(app, owner, monkeypatch, name):
    monkeypatch.setattr(limits, "MOST_BYTES", 1000)
    assert refusal(USES[name], app, guest(app)).code == "no_room"
    USES[name](app, Call(app, on_own_device=True))


def test_one_address_has_two_solves_at_a_time_and_the_rest_wait_their_turn(app):
    def ask_for_a_hint(target, address):
        by = guest(app, address)
        party = Party(app, ["Ann", "Bo"], rules={"target": target}, dice="screen", by=by)
        ask(app, "hint", replace(by, token=party.host), code=party.code)

    def solving():
        app.clock.advance(2)
        return [job for job in app.runner.waiting if not job.done()]

    app.runner.held |= {"estimates"}
    for target in (500, 550, 600, 650):
        ask_for_a_hint(target, "203.0.113.1")
    ask_for_a_hint(700, "203.0.113.2")
    solves = [job for job in solving() if job.queue.endswith("solves")]
    assert [job.args[0].target for job in solves] == [500, 550, 700]
    app.runner.finish(solves[0])
    assert [j.args[0].target for j in solving() if j.queue.endswith("solves")] == [550, 700, 600]


def test_a_slow_job_waits_behind_one_of_anothers_and_not_behind_a_pile(app, monkeypatch):
    queue = FakeRunner(held=["estimates"])

    def start(_, *job, **where):
        future = queue.start(*job, **where)
        return SimpleNamespace(future=future, cancel=future.cancel)

    monkeypatch.setattr(ProcessRunner, "start", start)

    async def queued():
        asked = [(guest(app), name) for name in list(PRESETS)[:4]]
        asked.append((guest(app, "203.0.113.2"), list(PRESETS)[4]))
        tasks = [asyncio.create_task(answer_to(by, "odds", name=name)) for by, name in asked]
        for _ in range(10):
            await asyncio.sleep(0)
        return len(tasks), [job.args[0] for job in queue.waiting]

    with ProcessRunner() as runner:
        app.reports = Reports(app.database.path.parent, runner, app.advisor)
        first, *_, other = (preset.rules for preset in list(PRESETS.values())[:5])
        assert asyncio.run(queued()) == (5, [first, other])
