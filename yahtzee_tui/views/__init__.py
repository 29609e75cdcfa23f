"""Results in a player's words, for screens, commands and paper alike."""
