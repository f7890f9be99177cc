"""SQL and migrations. It knows nothing of any game."""
