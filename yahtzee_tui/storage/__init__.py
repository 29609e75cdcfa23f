"""What outlives the process: games in SQLite, the record format, and the settings."""
