from farkle.server.charts import Line, line_chart
from tests.serving import Party, stage


def test_a_hint_names_a_legal_move_and_the_host_can_switch_the_coach_off(client, home):
    party = Party(client, ["Ann", "Bo", "Cy"])
    stage(home, party.code, "roll 1 1 1 2 3 4")
    hint = party.ask("GET", "/hint").json()
    assert (hint["move"], hint["exact"]) == ("keep 1 1 1", False)
    party.ask("PATCH", "/settings", {"coach": False})
    assert party.ask("GET", "/hint").json()["code"] == "coach_off"


def test_the_review_waits_for_the_end_and_keeps_names_as_text(client):
    party = Party(client, ["<b>Ann", "Bo", "Cy"], rules={"target": 1000}, dice="real")
    assert client.get(f"/t/{party.code}/review").status_code == 422
    party.play("bank 1000", "farkle", "bank 300")
    review = client.get(f"/t/{party.code}/review").text
    assert "&lt;b&gt;Ann wins" in review
    assert "<b>Ann" not in review
    assert "<polyline" in review


def test_the_rules_and_the_odds_are_those_of_the_table(client):
    party = Party(client, rules={"min_bank": 350, "two_triples": 2450}, start=False)
    rules = client.get(f"/rules?table={party.code}").text
    assert "at least 350" in rules
    assert "2,450" in rules
    odds = client.get("/rules/odds?name=classic").text
    assert "66.7%" in odds
    assert "15,250" in odds


def test_saved_rules_keep_their_name_on_their_pages(client):
    client.post("/api/rule-sets", json={"name": "Nan's", "rules": {"target": 5000}})
    party = Party(client, rules={"target": 5000}, start=False)
    for path in ("/rules", "/rules/print", "/rules/odds"):
        assert "Nan&#39;s" in client.get(f"{path}?table={party.code}").text


def test_a_charts_rounds_are_each_named_once():
    chart = line_chart([Line("Ann", [0] * 7)], steps=list("1112223"))
    assert [(tick.at, tick.text) for tick in chart.steps] == [(0, "1"), (50, "2"), (100, "3")]
