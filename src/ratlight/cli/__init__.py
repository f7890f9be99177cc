"""The command line. No rule lives here."""
