"""Why a verdict was reached, and what would change it."""
