"""How a verdict is reached. All of it is pure, and works in memory."""
