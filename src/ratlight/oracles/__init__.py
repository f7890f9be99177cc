"""Random tables: the model, nested rolls, and readers for the files that players keep."""
