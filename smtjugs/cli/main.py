"""The entry point. It takes charge of Ctrl-C first, so it imports little until it has."""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def main() -> "NoReturn":
    """The console script."""
    try:
        from smtjugs.running.ctrl_c import ignore_ctrl_c, own_ctrl_c

        own_ctrl_c()
        from smtjugs.cli.commands import run
        from smtjugs.cli.streams import prepare_streams

        prepare_streams()
        # A count of shortest plans can have more digits than Python prints by default.
        sys.set_int_max_str_digits(100_000)
        # At Python's 700, collecting takes a third of the time that a large file of rules needs.
        gc.set_threshold(100_000)
        # Nothing here multiplies matrices, and idle BLAS threads spin for a tenth of a second.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        code = run(sys.argv[1:])
        ignore_ctrl_c()
    except KeyboardInterrupt:
        os._exit(130)
    sys.exit(code)
