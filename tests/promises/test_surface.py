"""A program written against any release keeps working. These lists only ever grow."""

import inspect
import json

import pytest
import typer.main

import farkle
from farkle.terminal.main import app
from tests.serving import Server, bearer

FUNCTIONS = {
    "farkle_chance": "count rules",
    "hint": "game estimate",
    "keeps": "dice rules",
    "legal_moves": "game",
    "new_game": "players rules",
    "play": "game move",
    "preset": "name",
    "read_record": "source",
    "replay": "record",
    "score": "dice rules",
    "simulate": "bots rules games seed estimate",
    "Record": "players rules moves",
}
ERRORS = "BadDice BadName BadRecord BadRules IllegalMove MalformedMove MoveError"
SETTINGS = """target single_one single_five triples of_a_kind three_pairs straight four_and_pair
    two_triples full_house low_straight high_straight no_score min_bank min_opening farkle_penalty
    farkle_streak piggyback hot_dice final_round tie below_zero adopt_once_open dice_count
    must_keep_all toxic_twos rounds finish instant_win"""
PRESETS = "classic house boxed facebook zilch kingdom-come ten-rounds greed cinq-mille"
COMMANDS = {
    "serve": "--host --port --public-url --no-browser",
    "play": """--rules --set --dice --bot --fast --coach --no-coach --resume --new --seed --plain
        --team""",
    "score": "--rules --set --json",
    "replay": "--json",
    "rules": "--rules --set --list --settings --save --overwrite --delete --json --line --share",
    "history": "--all --resume --delete --yes --json",
    "stats": "--merge-into --unmerge --json --yes",
    "export": "--output -o --csv --semicolons --force",
    "import": "--json --replace",
    "hint": "--estimate --json",
    "review": "--estimate --json",
    "odds": "--rules --set --json",
    "simulate": "--bots --games --seed --rules --set --estimate --json",
    "solve": "--rules --set --no-cache --json",
}
ANSWERS = {
    "score 1 5": "points keep keeps",
    "replay FILE": "scores winners current turn_points dice_left final_round",
    "solve --set target=500": "turn_mean first_player_win exact seconds",
    "hint FILE": "move keep then win_chance exact sentence runners_up why",
    "review FILE": "names series turning_points players headlines exact",
    "odds": "by_dice turn_mean exact",
    "simulate --bots steady,steady --games 9": "wins intervals seat_wins rounds games cut_off seed",
}
VIEW = (
    "seq phase players scores current winners turn_points dice_left final_round faces keeps recent"
)


def has(thing, names):
    return all(hasattr(thing, name) for name in names.split())


@pytest.mark.parametrize(("name", "arguments"), FUNCTIONS.items())
def test_a_function_keeps_its_arguments(name, arguments):
    parameters, old = inspect.signature(getattr(farkle, name)).parameters, arguments.split()
    assert list(parameters)[: len(old)] == old
    assert all(new.default is not new.empty for new in list(parameters.values())[len(old) :])


def test_the_classes_keep_their_attributes():
    game, (event,) = farkle.play(farkle.new_game(["Ann"]), "roll 1 2 2 3 3 4")
    assert has(game, "rules players seated playing current turn keeps minimum to_beat over winners")
    assert has(game, "to_go round summary")
    assert has(game.current, "id name score streak playing roller")
    assert has(game.turn, "points dice_left faces offer")
    assert has(game.keeps[0], "dice points reason")
    assert has(game.rules, f"changed to_dict {SETTINGS}")
    assert has(event, "kind player points dice")
    assert has(farkle.Record(("Ann",)), "id started dice bots to_dict teams together")
    assert has(farkle, "Event Game Keep Rules __version__")
    assert all(issubclass(getattr(farkle, name), farkle.FarkleError) for name in ERRORS.split())


def test_the_presets_keep_their_names():
    assert len({farkle.preset(name) for name in PRESETS.split()}) == len(PRESETS.split())


def test_hints_and_simulations_keep_their_attributes():
    game = farkle.new_game(["Ann", "Bo", "Cy"], farkle.Rules(target=500))
    assert has(farkle.hint(game), ANSWERS["hint FILE"])

    class Timid:
        def move(self, game):
            return min(farkle.legal_moves(game), key=lambda move: str(move) != "bank")

    played = farkle.simulate([Timid()] * 3, game.rules, games=1, seed=1)
    assert has(played, "bots wins intervals seat_wins rounds games cut_off seed")


@pytest.mark.parametrize(("name", "options"), COMMANDS.items())
def test_a_command_keeps_its_options(name, options):
    parameters = typer.main.get_command(app).commands[name].params
    assert {flag for p in parameters for flag in p.opts + p.secondary_opts} >= set(options.split())


@pytest.mark.parametrize(("command", "fields"), ANSWERS.items())
def test_an_answer_keeps_its_fields(cli, tmp_path, command, fields):
    record = tmp_path / "game.json"
    record.write_text('{"players": ["Ann", "Bo", "Cy"], "moves": ["roll 1 1 1 2 3 4"]}')
    words = [record if word == "FILE" else word for word in command.split()]
    assert set(json.loads(cli(*words, "--json").stdout)) >= set(fields.split())


def assert_hands_keep_their_shape(client):
    asked = {"dice": "real", "players": ["Ann", "Bo"], "together": True}
    opened = client.post("/api/tables", json=asked).json()
    table, host = f"/api/tables/{opened['code']}", bearer(opened["token"])
    view = client.post(f"{table}/start", headers=host).json()
    bo = {"seat": view["players"][1]["id"]}
    hand = client.get(f"{table}/hand", params=bo, headers=host).json()
    assert set(hand) >= {"seq", "faces", "keeps", "turn_points", "dice_left", "done"}

    def send(path, seq, move):
        return client.post(table + path, json=bo | {"seq": seq, "move": move}, headers=host)

    played, again = (send("/hand", hand["seq"], "bank 500") for _ in range(2))
    assert (played.json()["done"], again.status_code) == (True, 409)
    assert again.json()["hand"] == played.json()
    hand = send("/hand", played.json()["seq"], "undo").json()
    send("/hand", hand["seq"], "bank 300")
    assert send("/moves", view["seq"], "bank 50").status_code == 422
    assert send("/moves", view["seq"], "skip").json()["scores"] == [0, 300]


def test_the_routes_keep_their_shapes(home):
    with Server(home) as server:
        client = server.client()
        assert_hands_keep_their_shape(client)
        opened = client.post("/api/tables", json={"rules": {}, "dice": "real", "players": ["Ann"]})
        table, host = f"/api/tables/{opened.json()['code']}", bearer(opened.json()["token"])
        joined = client.post(f"{table}/players", json={"name": "Bo"})
        started = client.post(f"{table}/start", headers=host)
        assert [answer.status_code for answer in (opened, joined, started)] == [201, 201, 200]

        def move(seq, words, who):
            return client.post(f"{table}/moves", json={"seq": seq, "move": words}, headers=who)

        seq, bo = started.json()["seq"], bearer(joined.json()["token"])
        refused = [move(seq, "farkle", {}), move(seq, "farkle", bo)]
        refused += [move(seq - 1, "farkle", host), move(seq, "bank", host)]
        assert [(answer.status_code, answer.json()["code"]) for answer in refused] == [
            (401, "no_token"),
            (403, "not_your_turn"),
            (409, "stale"),
            (422, "roll_first"),
        ]
        assert refused[2].json()["view"]["seq"] == seq

        view = move(seq, "roll 1 2 2 3 3 4", host).json()
        assert set(view) >= set(VIEW.split())
        assert (view["keeps"][0]["dice"], view["keeps"][0]["points"]) == ([1], 100)
        assert set(view["recent"][-1]) >= {"n", "kind", "text"}
        assert [player["name"] for player in view["players"]] == ["Ann", "Bo"]
        with client.stream("GET", f"{table}/events") as events:
            assert json.loads(next(events.iter_lines()).removeprefix("data: ")) == view
        assert client.get(table).json() == view
        assert client.get(f"{table}/record").json()["moves"] == ["roll 1 2 2 3 3 4"]
