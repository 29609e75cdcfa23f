"""The database file: its schema and transactions, its backup, and its rescue after damage."""
