from tests.app.asking import Party, ask, refusal

OURS = {"target": 5000, "min_bank": 350}


def test_a_saved_set_has_its_name_and_line_on_every_screen_from_the_moment_it_is_saved(app, owner):
    party, heard = Party(app, ["Ann"], rules=OURS), []
    assert party.view()["rules_title"] == "Custom rules"
    with app.tables.find(party.code).listening(lambda: heard.append(1)):
        ask(app, "save_rule_set", owner, name="Fridays", rules=OURS, line="No re-rolls.")
    assert (party.view()["rules_title"], party.view()["line"], heard) == (
        "Fridays",
        "No re-rolls.",
        [1],
    )
    party.ask("configure", line="  Loser  pours. ")
    party.restart()
    sections = ask(app, "how_to_play", owner, table=party.code)["card"]["sections"]
    assert "Loser pours." in [line for section in sections for line in section["lines"]]
    ask(app, "delete_rule_set", owner, name="fridays")
    assert party.view()["rules_title"] == "Custom rules"


def test_a_saved_sets_line_outlasts_a_change_to_its_rules(app, owner):
    ask(app, "save_rule_set", owner, name="Fridays", rules=OURS, line="No re-rolls.")
    ask(app, "save_rule_set", owner, name="Sundays", rules={"rounds": 5}, line="Loser pours.")
    lobby, playing = Party(app, ["Ann"], rules=OURS, start=False), Party(app, ["Ann"], rules=OURS)
    assert lobby.ask("configure", rules={"rounds": 5})["line"] == "Loser pours."
    assert lobby.ask("configure", rules={"rounds": 6})["line"] == "Loser pours."
    changed = playing.ask("change_rules", seq=playing.view()["seq"], rules={}, consent=True)
    assert (changed["rules_title"], changed["line"]) == ("Classic rules", "No re-rolls.")


def test_a_set_is_replaced_only_when_the_owner_means_it(app, owner):
    ask(app, "save_rule_set", owner, name="Fridays", rules=OURS)
    refused = refusal(ask, app, "save_rule_set", owner, name="fridays", rules={})
    assert (refused.code, refused.details["saved_as"]) == ("name_taken", "Fridays")
    ask(app, "save_rule_set", owner, name="fridays", rules={"target": 500}, replace=True)
    assert [(s["name"], s["rules"]["target"]) for s in ask(app, "choices", owner)["saved"]] == [
        ("fridays", 500)
    ]


def test_rules_pass_to_another_group_with_their_name_and_line(app, owner):
    ask(app, "save_rule_set", owner, name="Fridays", rules=OURS, line="No re-rolls.")
    ours = ask(app, "check_rules", owner, rules=OURS, line="No re-rolls.")
    ask(app, "delete_rule_set", owner, name="Fridays")
    theirs = ask(app, "check_rules", owner, rules={}, pasted=f"Try ours!\n> {ours['text']}")
    assert ours["saved"] and theirs == ours | {"saved": False}


def test_an_editor_is_told_what_is_moot_and_which_amount_is_wrong(app):
    assert "target" in ask(app, "check_rules", rules={"rounds": 10})["moot"]
    wrong = refusal(ask, app, "check_rules", rules={"triples": [1000, "25", 300, 400, 500, 600]})
    assert (wrong.details, "[" in wrong.message) == ({"key": "triples", "part": 1}, False)
