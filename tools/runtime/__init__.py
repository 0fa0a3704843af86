"""Where work runs and how it reports: processes, clusters, progress and diagnostics."""
