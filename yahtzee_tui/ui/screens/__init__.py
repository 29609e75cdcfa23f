"""One module for each screen. `page` and `form` hold what they share."""
