"""Users' own agents and teams: which files they consist of, and running them safely in this process."""
