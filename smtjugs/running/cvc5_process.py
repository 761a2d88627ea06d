"""cvc5 in a process of its own, which a time limit or Ctrl-C can end. It speaks SMT-LIB."""

import json
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor, wait
from importlib.util import find_spec

from smtjugs.puzzle.errors import Unsupported
from smtjugs.running.run import Exhausted, Run

_POLL_SECONDS = 0.05

# The wheel has no command, and its checks hold Python's lock, so a thread could not stop one.
_SERVER = """
import json, sys, cvc5
solver = cvc5.Solver(cvc5.TermManager())
symbols = cvc5.InputParser(solver).getSymbolManager()
for line in sys.stdin:
    parser, said = cvc5.InputParser(solver, symbols), ""
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, json.loads(line), "input")
    try:
        while not (command := parser.nextCommand()).isNull():
            said += command.invoke(solver, symbols)
    except RuntimeError as error:
        said += f"(error {error})"
    print(json.dumps(said), flush=True)
"""


def has_cvc5() -> bool:
    """Whether the optional solver is installed."""
    return find_spec("cvc5") is not None


def require_cvc5() -> None:
    """Refuse a request that needs it, if it is not."""
    if not has_cvc5():
        raise Unsupported('cvc5 is not installed: add the extra with pip install ".[cvc5]"')


class Cvc5Process:
    """It ends with this object."""

    def __init__(self, run: Run) -> None:
        require_cvc5()
        self._run, self._thread = run, ThreadPoolExecutor(1)
        pipe, command = subprocess.PIPE, [sys.executable, "-P", "-c", _SERVER]
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
        )
        self.close = weakref.finalize(self, _end, self._process)

    def ask(self, commands: str) -> str:
        """What cvc5 prints for these commands."""
        answer = self._thread.submit(self._exchange, commands)
        try:
            while not wait([answer], _POLL_SECONDS).done:
                self._run.tick()
        finally:
            if not answer.done():
                self._process.kill()
        if not (line := answer.result()):
            raise Exhausted("Stopped because cvc5 ended without an answer")
        return str(json.loads(line)).strip()

    def _exchange(self, commands: str) -> str:
        assert self._process.stdin and self._process.stdout
        try:
            print(json.dumps(commands), file=self._process.stdin, flush=True)
        except BrokenPipeError:
            return ""
        return str(self._process.stdout.readline())


def _end(process: "subprocess.Popen[str]") -> None:
    process.kill()
    process.communicate()
