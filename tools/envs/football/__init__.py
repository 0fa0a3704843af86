"""Football as a batch of episodes, each of which is one play."""
