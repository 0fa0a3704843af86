"""The agent SDK and the bundled agents. Nothing here can see the true state."""
