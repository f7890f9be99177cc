"""Reading, checking and rolling random tables."""
