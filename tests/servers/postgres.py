"""A throwaway PostgreSQL on loopback, in a folder that goes away with it."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from itertools import count
from pathlib import Path

import psycopg

from tests.servers.process import free_port


def programs():
    """The folder that holds PostgreSQL's server, or None. Debian keeps it off the PATH."""
    on_path = shutil.which("initdb")
    if on_path:
        return Path(on_path).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((p.parent for p in installed), key=lambda p: float(p.parent.name), default=None)


class Postgres:
    def __init__(self, durable=False):
        """Only a `durable` server syncs its commits, as a benchmark needs and a test does not."""
        self.port = free_port()
        self._durable = durable
        self._numbers = count()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="ratlight-postgres-"))
        self._as_owner = {"cwd": self._folder}
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._as_owner["user"] = "nobody"
        options = ["-D", "data", "-U", "ratlight", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run(
            [programs() / "initdb", *options],
            check=True,
            stdout=subprocess.DEVNULL,
            **self._as_owner,
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": "on" if self._durable else "off",
        }
        options = [f"--{name}={value}" for name, value in settings.items()]
        log = self._folder / "log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                [programs() / "postgres", "-D", "data", *options], stderr=output, **self._as_owner
            )
        deadline = time.monotonic() + 60
        while True:
            try:
                self.run("SELECT 1")
                return
            except psycopg.OperationalError:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"PostgreSQL did not start:\n{log.read_text()}") from None
                time.sleep(0.05)

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def url(self, name):
        return f"postgresql://ratlight@127.0.0.1:{self.port}/{name}"

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        """The URL of an empty database."""
        name = f"ratlight_{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop(self, url):
        self.run(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def drop_listeners(self):
        listeners = "pg_stat_activity WHERE query LIKE 'LISTEN%'"
        self.run(f"SELECT pg_terminate_backend(pid, 10000) FROM {listeners}")
