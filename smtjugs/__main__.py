"""`python -m smtjugs`."""

import sys

if not sys.flags.safe_path:
    # `-m` puts the current directory first, where a stray random.py would replace Python's own.
    sys.path.append(sys.path.pop(0))

try:
    from smtjugs.cli.main import main
except KeyboardInterrupt:
    sys.exit(130)

main()
