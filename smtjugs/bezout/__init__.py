"""Bézout's equation: its solutions, the floor they give, and the plan that meets it."""
