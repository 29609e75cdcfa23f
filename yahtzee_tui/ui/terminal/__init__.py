"""Between Textual and a real terminal: its bytes, keyboards, characters and signals."""
