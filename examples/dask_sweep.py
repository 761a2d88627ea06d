"""A sweep on a Dask cluster. Needs `pip install distributed`, and smtjugs on every worker.

Pass a scheduler's address to use real machines. Without one, a cluster starts on this machine.
"""

import sys

from distributed import Client

from smtjugs import compare, family

if __name__ == "__main__":
    local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(sys.argv[1]) if sys.argv[1:] else Client(host="127.0.0.1", **local) as client:
        executor = client.get_executor(pure=False)
        rows = compare(
            family("rules", count=2),
            ["smt/pruning=off/seed=1", "bfs"],
            timeout=60,
            executor=executor,
        )
    for row in rows:
        print(row.puzzle, row.engine, row.status, row.length, row.seconds)
