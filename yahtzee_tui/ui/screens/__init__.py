"""One module for each screen. `page`, `dialog` and `table_page` hold what they share."""
