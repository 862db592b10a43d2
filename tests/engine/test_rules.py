import pytest

from farkle import BadRules, Rules, keeps, preset
from farkle.engine.rules.card import how_to_play, scoring_table
from farkle.engine.rules.presets import PRESETS, read_rules
from farkle.engine.rules.rules import CLASSIC, SETTINGS

COMBINATIONS = [key for key, setting in SETTINGS.items() if setting.example]


@pytest.mark.parametrize(
    ("given", "key", "value"),
    [
        ({"Min-Bank": "300"}, "min_bank", 300),
        ({"minBank": 300.0}, "min_bank", 300),
        ({"target": "2,500"}, "target", 2500),
        ({"TARGET ": "2 500"}, "target", 2500),
        ({"piggyback": "Yes"}, "piggyback", True),
        ({"farkle_penalty": " ALL"}, "farkle_penalty", "all"),
        ({"final_round": "Finish Round"}, "final_round", "finish-round"),
        ({"of_a_kind": "[1000,2000,3000]"}, "of_a_kind", (1000, 2000, 3000)),
        ({"of_a_kind": "1,000, 2,000, 3,000"}, "of_a_kind", (1000, 2000, 3000)),
        ({"preset": "Kingdom Come"}, "target", 4000),
        ({"preset": "ｈｏｕｓｅ"}, "min_bank", 300),
        ({"min_bank": 0, "preset": "house"}, "min_bank", 0),
    ],
)
def test_settings_are_read_as_people_write_them(given, key, value):
    assert read_rules(given)[key] == value


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"min_bnak": 300}, "Did you mean min_bank?"),
        ({"preset": "huose"}, "Did you mean house?"),
        ({"target": 0}, "from 50 to 1,000,000"),
        ({"target": 1_000_050}, "from 50 to 1,000,000"),
        ({"min_bank": 325}, "a multiple of 50"),
        ({"min_bank": True}, "a multiple of 50"),
        ({"min_bank": float("nan")}, "a multiple of 50"),
        ({"farkle_streak": 11}, "from 1 to 10"),
        ({"triples": [100] * 5}, "a list of 6"),
        ({"piggyback": 2}, "true or false"),
        ({"tie": "coin"}, '"shared" or "playoff"'),
        ({"single_one": 0, "single_five": 0}, "must score"),
        ({"min_bank": 50, "Min-Bank": 100}, "given twice"),
        ([1], "settings with their values"),
    ],
)
def test_a_bad_setting_is_refused_with_what_would_do(given, said):
    with pytest.raises(BadRules) as refusal:
        read_rules(given)
    assert said in str(refusal.value)


@pytest.mark.parametrize("name", PRESETS)
def test_rules_read_back_from_what_they_write(name):
    assert read_rules(preset(name).to_dict()) == preset(name)


@pytest.mark.parametrize("key", COMBINATIONS)
def test_the_card_shows_a_combination_with_dice_that_score_what_it_says(key):
    rules, setting = CLASSIC.changed({key: 9950}), SETTINGS[key]
    assert (setting.label, setting.example, "9,950") in scoring_table(rules)
    best = keeps(setting.example, rules)[0]
    assert (best.dice, best.points) == (setting.example, 9950)


@pytest.mark.parametrize("key", COMBINATIONS)
def test_the_card_leaves_out_what_does_not_score(key):
    labels = [line.label for line in scoring_table(CLASSIC.changed({key: 0}))]
    assert SETTINGS[key].label not in labels


def test_how_to_play_names_only_the_house_rules_in_force():
    assert "At this table" not in how_to_play(CLASSIC)
    house = how_to_play(Rules(farkle_penalty="all", farkle_streak=1))["At this table"]
    assert house == ["Every farkle costs you everything."]
