"""How a program is built and run. Knows nothing of grids."""
