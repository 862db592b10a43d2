import json
from itertools import combinations

import pytest

from farkle.encoding import decode

LATIN = ["Zoë", "Ann™", "Müller", "Øyvind", "Nan’s", "Ç"]
OTHERS = ["★Bo★", "Ωmega", "李雷", "민수", "Дима", "Zoë🎲"]


@pytest.mark.parametrize(
    "encoding", ["utf_8", "utf_8_sig", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
)
def test_a_short_file_of_names_keeps_every_letter(encoding):
    for names in combinations(LATIN if encoding == "cp1252" else LATIN[:3] + OTHERS, 2):
        text = json.dumps({"players": names, "moves": []}, ensure_ascii=False)
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("comment", "encoding"), [("règles à nous", "mac_roman"), ("規則", "sjis")]
)
def test_a_comment_in_another_code_page_spoils_no_setting(comment, encoding):
    assert decode(f"# {comment}\ntarget=500".encode(encoding)).endswith("\ntarget=500")
