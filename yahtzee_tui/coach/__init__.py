"""The exact solver, and what is built on it: advice, computer players and the review."""
