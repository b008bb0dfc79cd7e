"""Privacy policies that are written in prose."""
