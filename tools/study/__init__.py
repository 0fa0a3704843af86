"""Studies: a runner of seeded jobs, statistics and reports, and the experiments that use them."""
