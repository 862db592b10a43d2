"""Under a language with no Latin letters, any that show are English from outside the catalogues.

It is added as the manual says, to a copy of the project.
"""

import re
import shutil
import string
import subprocess
import sys

import pytest
from babel.messages.pofile import write_po

from tests.browser.tour import Tour
from tests.serving import Server
from tools.build import CATALOGUES, CLIENT, ROOT
from tools.sentences import collect, updated

GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϟρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠϞΡΣΤΘΩϚΧΥΖ")
NAMES = ("Άννα", "Βάσω", "Γιώργος", "Δήμος")
READABLE = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [document.title];
  for (let node; (node = walker.nextNode()); )
    if (!node.parentElement.closest("select.language")) texts.push(node.data);
  for (const element of document.body.querySelectorAll("*")) {
    for (const name of ["aria-label", "aria-valuetext", "title", "alt", "placeholder"])
      texts.push(element.getAttribute(name) ?? "");
    for (const part of ["::before", "::after"])
      texts.push(/^"(.*)"$/.exec(getComputedStyle(element, part).content)?.[1] ?? "");
    if (element.matches("textarea")) texts.push(element.value);
  }
  return texts;
}"""


def made_up(english):
    pieces = re.split(r"(\{[^{}]*\})", english)
    return "".join(
        piece if place % 2 else piece.translate(GREEK) for place, piece in enumerate(pieces)
    )


@pytest.fixture
def real_server(home, tmp_path, monkeypatch):
    catalogue = updated("el", collect())
    for message in filter(lambda message: message.id, catalogue):
        many = message.pluralizable
        message.string = tuple(map(made_up, message.id)) if many else made_up(message.id)
    built = shutil.ignore_patterns(
        "node_modules", "generated", "bundle", "strategy", "*.po", "*.mo"
    )
    for folder in ("client", "src", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=built)
    # Numba keeps what it has compiled beside the source.
    (tmp_path / "src/farkle/strategy").symlink_to(ROOT / "src/farkle/strategy")
    folder = tmp_path / CATALOGUES.relative_to(ROOT)
    folder.mkdir(exist_ok=True)
    with (folder / "el.po").open("wb") as file:
        write_po(file, catalogue)
    subprocess.run([sys.executable, tmp_path / "tools/build.py"], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "src"))
    with Server(home) as server:
        yield server
        assert server.complaints() == ""


def test_the_tour_has_every_route_and_nothing_on_it_is_english(device, server):
    page = device(locale="el-GR", timezone_id="UTC")
    page.may_fail = True
    tour, english = Tour(server, {page: made_up}, NAMES), {}
    read = set()
    for screen in tour.through():
        # Addresses, codes and rules to pass on are for machines.
        meant = "|".join([r"\S*(://|farkle\.test)\S*", r"Farkle rules \[.*", "QQQQ", *tour.codes])
        for text in page.evaluate(READABLE):
            read.add(text)
            if re.search("[A-Za-z]", re.sub(meant, "", text)):
                english.setdefault(text, screen)
    assert english == {}
    assert len(read) > 500 and made_up("Rematch") in read
    routes = re.findall(r'^  "(/.*?)":', (CLIENT / "src/app/routes.ts").read_text(), re.MULTILINE)
    patterns = [re.sub(r":\w+|\*", "[^/]+", route) for route in routes]
    missed = [each for each in patterns if not any(re.fullmatch(each, to) for to in tour.paths)]
    assert routes and missed == []
