"""From the rows of channels to each home's readings, by a layout that is complete."""
