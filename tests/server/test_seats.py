import pytest

from tests.serving import Party


def names(view):
    return [player["name"] for player in view["players"]]


@pytest.mark.parametrize("start", [False, True])
def test_a_taken_name_says_so_and_another_can_be_tried(client, start):
    party = Party(client, phones=["Zoë"], start=start)
    assert party.join(" ZOE\u0308 ").json()["code"] == "name_taken"
    assert party.join("Zoë B").status_code == 201


def test_a_leaver_returns_to_their_score_by_name(client):
    party = Party(client, phones=["Ann", "Bo"], dice="real")
    party.play("bank 500")
    assert party.move("leave Ann", party.tokens["Ann"]).status_code == 200
    token = party.join("ann").json()["token"]
    party.play("farkle")
    assert party.move("bank 100", token).json()["scores"] == [600, 0]


def test_a_latecomer_refused_in_the_final_round_leaves_no_seat_behind(client):
    party = Party(client, ["Ann", "Bo"], dice="real")
    party.play("bank 10000")
    assert party.join("Cy").json()["code"] == "final_round"
    assert party.view()["waiting"] == []


def test_a_rename_rewrites_the_record_and_keeps_the_token(client):
    party = Party(client, ["Ann"], dice="real")
    token = party.join("Bp").json()["token"]
    party.play("adjust 500 Bp", "farkle")
    party.ask("PUT", f"/seats/{party.seat('Bp')}/name", {"name": "Bo; B"}, token).raise_for_status()
    assert party.ask("GET", "/record").json()["moves"][:2] == ["join Bo; B", "adjust 500 Bo; B"]
    assert party.move("bank 50", token).json()["scores"] == [0, 550]
    assert party.move("leave Bo; B", token).status_code == 200


@pytest.mark.parametrize("start", [False, True])
def test_a_seat_is_slotted_in(client, start):
    party = Party(client, ["Ann", "Bo", "Cy"], start=start)
    view = party.ask("PUT", f"/seats/{party.seat('Ann')}/place", {"place": 3}).json()
    assert names(view) == ["Bo", "Cy", "Ann"]


def test_a_shuffle_changes_the_order_and_nothing_else(client):
    seated = [f"P{number}" for number in range(20)]
    shuffled = names(Party(client, seated, start=False).ask("POST", "/shuffle").json())
    assert shuffled != seated
    assert sorted(shuffled) == sorted(seated)


def test_a_removed_player_loses_their_token(client):
    party = Party(client, phones=["Ann"], start=False)
    seat = party.seat("Ann")
    party.ask("DELETE", f"/seats/{seat}").raise_for_status()
    party.join("Bo")
    assert party.ask("DELETE", f"/seats/{seat}").status_code == 404
    assert party.ask("GET", "/me", token=party.tokens["Ann"]).json()["seats"] == []


def test_a_locked_table_takes_only_those_whom_the_host_adds(client):
    party = Party(client, ["Ann"])
    party.ask("PATCH", "/settings", {"locked": True})
    assert (party.join("Bo").status_code, party.join("Bo").json()["code"]) == (403, "locked")
    assert names(party.ask("POST", "/seats", {"name": "Bo"}).json()) == ["Ann", "Bo"]


@pytest.mark.parametrize(("approve", "status"), [(True, 200), (False, 401)])
def test_thats_me_works_only_once_the_host_agrees(client, approve, status):
    party = Party(client, phones=["Ann"])
    token = party.ask("POST", "/claims", {"seat": party.seat("Ann")}, None).json()["token"]
    assert party.move("roll", token).json()["code"] == "claim_waiting"
    (claim,) = party.view()["claims"]
    party.ask("POST", f"/claims/{claim['id']}", {"approve": approve}).raise_for_status()
    assert party.move("roll", token).status_code == status


def test_a_pairing_makes_one_more_host_once(client):
    party = Party(client, ["Ann", "Bo"])
    secret = party.ask("POST", "/pairing").json()["url"].partition("#pair=")[2]
    assert party.ask("POST", "/hosts", {"secret": "guess"}, None).status_code == 403
    token = party.ask("POST", "/hosts", {"secret": secret}, None).json()["token"]
    assert party.ask("POST", "/hosts", {"secret": secret}, None).status_code == 403
    assert party.move("skip", token).status_code == party.move("skip").status_code == 200


def test_a_seat_undoes_its_own_entry_until_the_next_is_made(client):
    party = Party(client, phones=["Ann", "Bo"], dice="real")

    def undo(name):
        return party.ask("POST", "/undo", {"seq": party.view()["seq"]}, party.tokens[name])

    party.play("bank 500")
    assert (undo("Bo").status_code, undo("Ann").status_code) == (403, 200)
    party.play("bank 550", "farkle")
    assert [undo(name).status_code for name in ("Ann", "Bo", "Ann")] == [403, 200, 403]


def test_someone_whose_arrival_is_undone_can_sit_down_again(client):
    party = Party(client, ["Ann"], dice="real")
    token = party.join("Bo").json()["token"]
    view = party.ask("POST", "/undo", {"seq": party.view()["seq"]}).json()
    assert (names(view), [seat["name"] for seat in view["waiting"]]) == (["Ann"], ["Bo"])
    assert names(party.move("join Bo", token).json()) == ["Ann", "Bo"]


def test_a_stand_in_does_not_make_a_persons_earlier_turns_a_bots(client):
    party = Party(client, phones=["Ann", "Bo"], dice="real")
    party.play("bank 500", "bank 1000")
    seq = party.ask("PUT", f"/seats/{party.seat('Bo')}/stand-in", {"bot": "steady"}).json()["seq"]
    assert party.ask("POST", "/undo", {"seq": seq}, party.tokens["Ann"]).status_code == 403
    assert party.ask("POST", "/undo", {"seq": seq}).json()["scores"] == [500, 0]


def test_the_name_of_an_undone_arrival_is_free_again(client):
    party = Party(client, ["Ann", "Bo"], dice="real")

    def add_a_bot_and_undo():
        seq = party.ask("POST", "/seats", {"bot": "steady"}).json()["seq"]
        party.ask("POST", "/undo", {"seq": seq}).raise_for_status()

    add_a_bot_and_undo()
    assert party.ask("PUT", "/seats/1/name", {"name": "Ace"}).json()["redo"] is None
    add_a_bot_and_undo()
    party.join("Bolt").raise_for_status()
    assert party.ask("GET", "/record").json()["bots"] == {}


def test_returning_by_name_leaves_the_old_phone_its_seat(client):
    party = Party(client, phones=["Ann", "Bo"])
    party.play("leave Bo")
    party.join("Bo").raise_for_status()
    assert party.ask("GET", "/me", token=party.tokens["Bo"]).json()["seats"] == [1]


def test_a_shared_phones_owner_can_leave_during_the_borrowers_turn(client):
    party = Party(client, phones=["Ann", "Bo", "Cy"])
    token = party.tokens["Bo"]
    party.ask("POST", "/claims", {"seat": party.seat("Ann")}, token)
    party.ask("POST", f"/claims/{party.view()['claims'][0]['id']}", {"approve": True})
    assert party.move("leave Ann", token).json()["code"] == "finish_turn"
    assert party.move("leave Bo", token).status_code == 200


def test_carrying_a_game_on_announces_no_second_host(client, owner):
    party = Party(client, ["Ann", "Bo"], dice="real")
    before = party.play("bank 500")
    client.post(f"/api/games/{before['game']}/table", headers=owner).raise_for_status()
    assert party.view()["recent"] == before["recent"]
