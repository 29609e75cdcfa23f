"""Playing from several devices: the lobby, and the ways to and from a shared table."""
