"""Merging games from elsewhere into this store."""
