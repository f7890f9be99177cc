"""Light & Shadow, by Tam H: a solo game in which the dice you leave unused drive the plot."""
