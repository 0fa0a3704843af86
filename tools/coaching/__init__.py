"""The coach's work before a match: learning from logs, and rehearsal."""
