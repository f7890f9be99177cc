"""The JSON API. The pages make every change through it too."""
