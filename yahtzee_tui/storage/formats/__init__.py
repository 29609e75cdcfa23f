"""Between text and values: records and settings as JSON, and rule files as TOML."""
