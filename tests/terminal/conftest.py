import io
import sys
from types import SimpleNamespace

import pytest

from farkle.terminal.main import main


@pytest.fixture
def run(monkeypatch, capsys):
    """Run `farkle` inside this process, which is far quicker than `cli`."""

    def run(*words, typed=()):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.delenv("FORCE_COLOR", raising=False)
        monkeypatch.setattr(sys, "argv", ["farkle", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", Typist(typed))
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(
            status=ended.value.code, out=out, err=err, said=" ".join(out.split())
        )

    return run


class Typist(io.StringIO):
    """Input taken line by line from any iterable, so that a generator can act between lines."""

    def __init__(self, lines):
        super().__init__()
        self._lines = iter(lines)

    def readline(self, *_):
        return next((f"{line}\n" for line in self._lines), "")
