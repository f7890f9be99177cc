"""A live table: seats, moves, undo, turns taken for people, and notices. It names no game."""
