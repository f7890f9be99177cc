import subprocess

from tests.servers.player import Player, client
from tests.servers.process import RATLIGHT, Server


def ratlight(*arguments):
    return subprocess.run([RATLIGHT, *arguments], capture_output=True, text=True)


def test_a_live_servers_backup_can_be_served_as_it_is_or_restored(
    sqlite_database, postgres_database, tmp_path
):
    file = tmp_path / "monday.db"
    with Server(sqlite_database) as server, client(server) as http:
        player = Player(http)
        saved = player.move()
        assert "Saved 1 table in" in ratlight("backup", file, "--database", sqlite_database).stdout
        player.move()
    assert "Restored 1 table" in ratlight("restore", file, "--database", postgres_database).stdout
    for database in (file, postgres_database):
        with Server(database) as server, client(server) as player.http:
            assert player.see() == saved
            assert player.move()["seq"] == saved["seq"] + 1


def test_a_fault_is_one_plain_message(tmp_path):
    failed = ratlight("backup", tmp_path / "copy.db", "--database", tmp_path / "typo.db")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr == f"There is no Ratlight database at {tmp_path / 'typo.db'}.\n"
