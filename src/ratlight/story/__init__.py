"""What a game leaves behind: its history, exports and saves. It names no game."""
