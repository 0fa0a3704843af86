"""The option groups and helpers that several commands use."""
