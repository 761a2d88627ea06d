"""`smtjugs verify`."""

from smtjugs.cli.arguments import Parser
from smtjugs.tools.certificate.verifying import USUAL_TIMEOUT, verify
from smtjugs.views.data import dumps

EXIT_CODES = {"verified": 0, "rejected": 1, "unsettled": 3}

_EXAMPLES = """
  smtjugs 3 5 4 --certificate proof
  smtjugs verify proof

exit codes: 0 the whole claim is proved, 1 rejected, 2 bad input, 3 neither proved nor rejected"""


def run(words: list[str]) -> int:
    """A line for each file, and then the verdict."""
    about = "Replay a certificate's plan, and check its proofs with a second solver."
    parser = Parser("verify", "DIR [options]", about, _EXAMPLES)
    add = parser.add_argument
    add("directory", metavar="DIR", help="what --certificate wrote")
    parser.add_timeout(USUAL_TIMEOUT, "for each proof file")
    add("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(words)
    found = verify(options.directory, options.timeout)
    if options.json:
        print(dumps(vars(found)))
    else:
        if found.solver != "cvc5":
            print('cvc5 is not installed, so Z3 checks the files. pip install ".[cvc5]" adds it.')
        print(*found.findings, f"{found.verdict}: {found.reason}", sep="\n")
    return EXIT_CODES[found.verdict]
