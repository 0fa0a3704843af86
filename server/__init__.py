"""The games' rules, and the trio server that plays them over the network."""
