"""The browser viewer. A replay, a live match and an exported file all give the same page the same stream of packets."""
