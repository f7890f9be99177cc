"""The pages and the HTTP API. No rule lives here."""
