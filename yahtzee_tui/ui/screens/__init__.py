"""One module for each screen. `page`, `dialog` and `turn` hold what they share."""
