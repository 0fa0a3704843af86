"""What all studies use (a runner of seeded jobs, statistics and reports), and also tournaments and tuning."""
