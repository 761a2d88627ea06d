import io
import shlex
import sys

import pytest
from hypothesis import HealthCheck, settings

from smtjugs.cli.commands import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty directory, and give its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def invoke(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = run(shlex.split(line))
        return code, *capsys.readouterr()

    return invoke
