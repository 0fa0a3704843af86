"""Soccer as a batch of episodes."""
