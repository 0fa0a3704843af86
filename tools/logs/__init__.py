"""The log tools: descriptions, statistics, plots and tables."""
