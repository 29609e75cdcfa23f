"""Playing from several devices: the protocol, the server, the client and the page for browsers."""
