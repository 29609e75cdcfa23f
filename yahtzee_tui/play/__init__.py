"""Games in progress: the table that runs one, and the controller that a screen binds to."""
