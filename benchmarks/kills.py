"""Counts the moves lost or doubled when a busy server is killed without warning, many times.

    scripts/uv run python -m benchmarks.kills [--kills 100] [--database sqlite|postgres]

SIGKILL shows that a move is committed before it is acknowledged. It cannot show what a power cut
would do: for that, Ratlight relies on the database's synced commits.
"""

import argparse
import json
import sys
import tempfile

from tests.servers import kills
from tests.servers.postgres import Postgres


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    options = parser.parse_args()
    if options.database == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            figures = kills.run(f"{folder}/ratlight.db", options.kills)
    else:
        with Postgres(durable=True) as postgres:
            figures = kills.run(postgres.new_database(), options.kills)
    print(json.dumps({"database": options.database, **figures}))
    sys.exit(bool(figures["missing"] or figures["doubled"]))


if __name__ == "__main__":
    main()
