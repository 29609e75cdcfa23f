"""The game in plain values: `public` for Python, and the parts that the commands share with it."""
