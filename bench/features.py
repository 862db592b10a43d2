"""Every operation over HTTP, and the screens in Chromium, at a usual size and at ten times that.

    python -m bench.features [--seed N] [--no-browser] [PART...]

Each is asked for as a person would, mostly once, so nothing is warm. The games are made from the
seed, which is new in each run. It needs Linux.
"""

import argparse
import json
import random
import re
import secrets
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from statistics import median

from playwright.sync_api import sync_playwright

from bench.strain.checks import check, cpu_seconds, quiet_server, scratch, verdict
from farkle import preset
from farkle.app.daily.game import RULES
from farkle.app.history.summaries import summarise
from farkle.app.tables.table import resume_game
from farkle.app.tokens import digest
from farkle.server.routes import ROUTES
from farkle.store import daily, games, groups, people, rule_sets, summaries
from farkle.store.database import Database
from tests.app.history.games import copy_home, random_game
from tests.browser.chromium import PHONE, launch
from tests.browser.players import button
from tests.serving import bearer, sensible_move

USUAL = {"seats": 8, "entries": 100, "audience": 20, "people": 12, "games": 300, "unfinished": 8}
USUAL |= {"groups": 100, "tables": 30, "loose": 100, "rule_sets": 15, "days": 100, "rows": 200}
HOUSE, NOW = preset("house"), datetime.now(UTC)
CLUB, DEVICE, TODAY = "club", "the-key-of-the-organisers-browser", str(NOW.date())
#: Time that is spent in less than this is not worth a fault, however it grows.
FELT_MS = 50
FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def fill(home, size, names, chance):
    """A group with years behind it, among many others. Its first person is in every game."""

    def game(cast, **how):
        return random_game(chance.random(), cast, HOUSE, **how)

    casts = ([names[0], *chance.sample(names[1:], chance.randint(2, 5))] for _ in names)
    records = [game(cast) for cast in casts]
    summed = list(map(summarise, records))

    def add(group, record, hours, summary=None, id=None):
        started = (NOW - timedelta(hours=hours)).isoformat(timespec="seconds")
        record = replace(record, id=id or games.new_id(), started=started)
        summary = summary or summarise(record)
        games.add_game(sql, group, record, finished=summary.state == "finished")
        summaries.save_summary(sql, record.id, None, summary)

    def add_many(count, group):
        for n in range(count):
            add(group(n), records[n % len(names)], 9 * (count - n), summed[n % len(names)])

    with Database(home / "farkle.db") as database:
        with database.writing() as sql:
            add_many(10, lambda _: groups.HOME)
        copy_home(database, size["groups"])
        with database.writing() as sql:
            groups.add_group(sql, "The club", CLUB)
            first, *_ = (people.enrol(sql, CLUB, name) for name in names)
            groups.add_device(sql, CLUB, digest(DEVICE), first.id, organiser=True)
            add_many(size["games"], lambda _: CLUB)
            add_many(size["loose"], lambda n: groups.loose_id(str(n)))
            for n in range(size["unfinished"]):
                record = records[n]
                add(CLUB, replace(record, steps=record.steps[:-20]), n, id=f"left-{n}")
            crowd = game(names[: size["seats"]])
            add(CLUB, replace(crowd, steps=crowd.steps[:-20]), 0, id="crowd")
            for n in range(size["rule_sets"]):
                rule_sets.save_rules(
                    sql, CLUB, f"Set {n}", HOUSE.changed({"target": 5000 + 50 * n})
                )
            days = [random_game(chance.random(), ["Any"], RULES).moves for _ in range(10)]
            for n in range(1, size["days"]):
                for name in names[:4]:
                    day = daily.Day(CLUB, name, str(NOW.date() - timedelta(n)), days[n % 10], 5000)
                    daily.save(sql, day._replace(touched=time.time() - n))
            for name in names[1:]:
                daily.save(sql, daily.Day(CLUB, name, TODAY, days[0], 5000))
        for n in range(size["unfinished"]):
            resume_game(database, f"left-{n}", 4)


class Sweep:
    """Each public method but `ask` and `visit` is a part. It asks as the group's organiser."""

    def __init__(self, server, page, size, names, chance):
        self.server, self.page = server, page
        self.size, self.names, self.chance = size, names, chance
        self.client, self.table, self._asked = server.client(), {}, set()
        self.client.cookies.set("farkle_device", DEVICE)
        #: By name: for each time, the wait and the work in ms. A page's work is its own thread's.
        self.times = defaultdict(list)
        if page:
            cookie = {"name": "farkle_device", "value": DEVICE, "domain": "farkle.test"}
            page.context.add_cookies([cookie | {"path": "/"}])
            page.on("request", lambda r: "/events" in r.url or self._asked.add(r))
            for end in ("requestfinished", "requestfailed"):
                page.on(end, self._ended)
            self._devtools = page.context.new_cdp_session(page)
            self._devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto("/rules/print")

    def _ended(self, request):
        self._asked.discard(request)

    @contextmanager
    def _timing(self, name, cpu):
        used, began = cpu(), time.perf_counter()
        yield
        self.times[name].append((1000 * (time.perf_counter() - began), 1000 * (cpu() - used)))

    def ask(self, name, token=None, /, content=None, **given):
        """The latest table's code, token and `seq` are understood, and so is the group."""
        method, path = ROUTES.get(name, name).split()[:2]
        path = re.sub(r":path|\?.*", "", path).format(**{"group": CLUB, **self.table, **given})
        if "{code}" in ROUTES.get(name, ""):
            token = token or self.table["token"]
            given = {"seq": self.table.get("seq"), **given}
        given = {"group": CLUB, **given}
        in_body = method not in ("GET", "DELETE") and not content
        where = {"json": given, "params": {"group": CLUB}} if in_body else {"params": given}
        with self._timing(name, lambda: cpu_seconds(self.server)):
            got = self.client.request(method, path, headers=bearer(token), content=content, **where)
        assert got.is_success, f"{name}: {got.text}"
        answer = got.json() if got.headers.get("content-type") == "application/json" else None
        if name in ("open_table", "carry_on"):
            self.table = answer
        if isinstance(answer, dict) and "recent" in answer:
            self.table["seq"] = answer["seq"]
        return answer

    def visit(self, name, path=None, *labels, way="party"):
        """A page, or without a `path` the latest table's, and then each of these buttons."""
        if not self.page:
            return
        if path is None:
            path, ticket = f"/t/{self.table['code']}", {"host": self.table["token"], "way": way}
            kept = [f"farkle.table.{self.table['code']}", json.dumps(ticket)]
            self.page.evaluate("([key, value]) => localStorage.setItem(key, value)", kept)
        self.page.goto("/api/daily/rules")  # The last page must not be at work meanwhile.
        with self._timing(f"page: {name}", self._page_cpu):
            self._asked.clear()
            self.page.goto(path)
            self._settle(name)
        for label in labels:
            control = button(self.page, re.compile(label)).first
            control.wait_for()
            with self._timing(f"page: {name}, {label}", self._page_cpu):
                control.dispatch_event("click")
                self._settle(label)

    def _page_cpu(self):
        metrics = self._devtools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    def _settle(self, name):
        self.page.wait_for_selector("main", state="attached")
        quiet, late = 0, time.perf_counter() + 2
        while quiet < 2:  # One answer may bring another request.
            self.page.evaluate(FRAMES)
            quiet = 0 if self._asked else quiet + 1
            if self._asked and time.perf_counter() > late:
                told, late = re.findall(".*….*", self.page.inner_text("body")), float("inf")
                print(f"{name} waits for {[each.url for each in self._asked]}, and says {told}")

    def start_page(self):
        for _ in range(self.size["tables"]):
            self.server.client().post("/api/tables", json={"players": ["Ann", "Bo"]})
        for name in ("welcome", "my_games", "choices", "how_to_play", "odds", "lesson"):
            self.ask(name)
        self.ask("practise", move="roll")
        self.ask("check_rules", rules={"target": 3000})
        self.ask("save_rule_set", name="New", rules={"target": 3000})
        self.ask("delete_rule_set", name="New")
        for path in ("/", "/groups", "/rules", "/rules/odds", "/learn"):
            self.visit(path, path)

    def history(self):
        ann, bo, cy = self.names[:3]
        self.ask("standings")
        self.ask("player_statistics", name=ann)
        game = self.ask("past_games", name=ann, size=30)["games"][-1]["id"]
        self.ask("past_game", game="crowd")
        self.ask("game_review", game=game)
        self.ask("game_walk", game=game, player=0)
        self.ask("merge", name=bo, into=cy, warn=False)
        self.ask("unmerge", name=bo)
        self.ask("delete_game", game=game)
        self.visit("a group", f"/g/{CLUB}", "Menu", "All records")
        self.visit("a person", f"/g/{CLUB}?name={ann}")
        self.visit("a past game", f"/history/crowd?group={CLUB}")

    def group(self):
        invite = self.ask("group_invitation")["url"].partition("invite=")[2]
        self.ask("invited_to", invite=invite)
        stranger, self.client.cookies = self.client.cookies, None
        *_, leaver = (self.ask("join_group", invite=invite, name=name) for name in self.names)
        self.ask("leave_group", leaver["token"])
        self.client.cookies = stranger
        for name in ("group", "roster", "renew_link"):
            self.ask(name)
        device = self.ask("group_devices")[-1]
        self.ask("set_organiser", device=device["id"], organises=True)
        self.ask("remove_device", device=device["id"])
        self.ask("rename_group", name="Fridays")
        person = self.ask("add_person", name="Newcomer")["id"]
        self.ask("change_person", person=person, name="Novice")
        self.ask("change_person", person=device["person"], avatar="owl")
        self.ask("remove_person", person=person)
        other = self.ask("make_group", name="Another", in_browser=True)["id"]
        self.ask("move_game", game="left-0", to=other)
        self.visit("a group's settings", f"/g/{CLUB}/settings")

    def lobby(self):
        *seated, last = self.names[: self.size["seats"]]
        self.ask("open_table", rules={"preset": "house"}, players=seated)
        guest = self.ask("join", "nobody", name="Guest")
        self.ask("add_seat", name=last)
        self.ask("set_guest", seat=guest["seat"], guest=True)
        self.ask("personalise", seat=1, avatar="crab")
        self.ask("move_seat", seat=1, place=1)
        for name in ("shuffle", "draw_teams", "me", "invitation", "forecast", "unremembered"):
            self.ask(name)
        self.ask("remember")
        self.ask("show_lesson", scene=1)
        self.ask("become_host", secret=self.ask("offer_pairing")["url"].partition("pair=")[2])
        self.ask("withdraw_claim", self.ask("claim_seat", "nobody", seat=0)["token"])
        self.ask("claim_seat", guest["token"], seat=0)
        self.ask("answer_claim", claim=self.ask("view")["claims"][0]["id"], approve=True)
        self.ask("stop_sharing", guest["token"], seat=0)
        self.ask("sign_out", seat=guest["seat"])
        self.ask("set_teams", teams=[[0, 1]])
        self.ask("configure", rules={}, together=True)
        self.visit("a lobby", None, "Change")
        self.visit("a lobby", None, "Menu", "Teams")
        self.ask("start")
        for seat in range(2, 6):
            self.ask("play_hand", seat=seat, seq=self.ask("hand", seat=seat)["seq"], move="roll")
        self.visit("everyone at once")
        self.ask("recover_tokens")

    def party(self):
        self.ask("carry_on", game="crowd")
        self.ask("configure", show_chances=True)
        self.ask("hint")
        self.ask("rename", seat=1, name="Renamed")
        self.ask("stand_in", seat=0, bot="steady")
        self.ask("stand_in", seat=0, bot=None)
        for name in ("sheet", "record", "table_history"):
            self.ask(name)
        self.ask("missed_turns", since=0, until=self.size["seats"])
        self.visit("a table", None, "Menu", "Score sheet")
        crowd = [secrets.token_urlsafe(24) for _ in range(self.size["audience"])]
        self.ask("react", crowd[0], reaction="clap")
        view = self.ask("view")
        while view["phase"] == "playing":
            if crowd and view["next_roll"] is not None:
                while crowd:
                    self.ask("call_roll", crowd.pop(), roll=view["next_roll"], side="farkle")
            self.ask("select", selected=[0])
            view = self.ask("move", move=sensible_move(view))
        for name in ("awards", "table_history", "skip_show"):
            self.ask(name)
        self.visit("a result", None, "Review", "Step through the game")
        self.ask("table_review")
        self.ask("table_walk", player=1)
        self.ask("rematch")

    def scorepad(self):
        self.ask("open_table", rules={"target": 1_000_000}, dice="real", players=self.names[:4])
        self.ask("start", paper={"scores": {0: 500}})
        for _ in range(self.size["entries"]):
            self.ask("move", move=self.chance.choice(("farkle", "bank 350", "bank 1050")))
        for name in ("keypad", "undo", "redo"):
            self.ask(name)
        self.ask("correct", entry=3, move="bank 2000", consent=True)
        self.ask("insert_entry", entry=9, move="farkle", consent=True)
        self.ask("remove_entry", entry=9, consent=True)
        self.ask("correct_paper", seat=0, score=600, consent=True)
        self.ask("change_rules", rules={"target": 999_000}, consent=True)
        self.ask("add_seat", name="Late")
        self.ask("give_head_start", seat=4, points=500)
        self.ask("leave", seat=1)
        self.ask("rejoin", seat=1)
        self.visit("a scorepad", None, "Menu", "Score sheet", way="score")

    def daily(self):
        day, token = {"date": TODAY, "name": self.names[0], "group": ""}, secrets.token_urlsafe(24)
        self.ask("daily_rules")
        self.ask("daily_players", token, **day)
        game = self.ask("daily_game", token, **day)
        while not game["over"]:
            move = sensible_move(game)
            game = self.ask("daily_move", token, **day, played=game["played"], move=move)
        for name in ("daily_result", "daily_tables", "daily_walk", "progress", "puzzles"):
            self.ask(name, token, **day)
        self.visit("the daily challenge", "/daily")
        self.visit("puzzles", "/puzzles")

    def spreadsheet(self):
        rows = [["Date", *self.names[:8]]]
        for n in range(self.size["rows"]):
            rows.append([NOW.date() - timedelta(n), *self.chance.sample(range(50, 12000, 50), 8)])
        for _ in range(2):
            sheet = "\n".join(",".join(map(str, row)) for row in rows)
            began, id = time.perf_counter(), self.ask("POST /api/imports", content=sheet)["id"]
            while not (report := self.ask("import_progress", id=id))["finished"]:
                time.sleep(0.05)
            took = 1000 * (time.perf_counter() - began)
            self.times[f"a sheet with {'new' if report['added'] else 'two changed'} rows"] = [
                (took, 0)
            ]
            rows[1][1] = rows[2][1] = 12_500
        self.ask("decline_copy", id=id, game=report["differing"][0]["game"])
        self.ask("replace_game", id=id, game=report["differing"][1]["game"])
        self.ask("import_reports")
        self.ask("dismiss_import", id=id)
        self.ask("GET /api/export", game="crowd")
        self.ask("last_export")

    def owner(self):
        key = self.server.key
        loose = [game["id"] for game in self.ask("holdings", key)["loose"]]
        self.ask("allow_groups", key, anyone=False)
        self.ask("delete_loose_games", key, ids=loose[: self.size["loose"] // 10])
        self.ask("move_loose_games", key, to=CLUB)
        self.ask("delete_group")
        self.ask("sign_in", secret=self.ask("owner_invitation", key)["url"].partition("=")[2])
        self.ask("quit_farkle", self.ask("sign_out_others", key)["token"])


PARTS = [name for name in vars(Sweep) if name[0] != "_" and name not in ("ask", "visit")]


def sweep(times, seed, parts, browser):
    """By name, the median wait and work."""
    size, chance = {key: times * usual for key, usual in USUAL.items()}, random.Random(seed)
    names = [
        f"{''.join(chance.sample('aeiklmnorst', 5)).title()}{n}" for n in range(size["people"])
    ]
    with scratch() as home:
        fill(home, size, names, chance)
        with quiet_server(home) as server:
            site = f"http://farkle.test:{server.port}"
            page = browser and browser.new_page(viewport=PHONE, base_url=site, timezone_id="UTC")
            run = Sweep(server, page, size, names, chance)
            for part in parts:
                getattr(run, part)()
            if page:
                page.close()
    return {name: [*map(median, zip(*each, strict=True))] for name, each in run.times.items()}


def main():
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    flags.add_argument("--seed", type=int, default=random.randrange(10_000))
    flags.add_argument("--no-browser", action="store_true")
    asked = flags.parse_args()
    with ExitStack() as stack:
        browser = None if asked.no_browser else launch(stack.enter_context(sync_playwright()))
        usual, large = (sweep(n, asked.seed, asked.parts or PARTS, browser) for n in (1, 10))
    print(f"Seed {asked.seed}, in ms{'wait':>33}{'x10':>7}{'CPU':>9}{'x10':>7}")
    for name in sorted(large.keys() & usual.keys(), key=lambda name: large[name][1]):
        (wait, work), (long_wait, much_work) = usual[name], large[name]
        print(f"{name:<42}{wait:>7.0f}{long_wait:>7.0f}{work:>9.0f}{much_work:>7.0f}")
        check(much_work < max(FELT_MS, 15 * work), f"{name} grows faster than its job")
    missing = ROUTES.keys() - large.keys()
    check(asked.parts or not missing, f"these were not timed: {sorted(missing)}")
    verdict()


if __name__ == "__main__":
    main()
