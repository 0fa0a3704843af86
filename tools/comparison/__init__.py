"""Comparing two versions of a team: the schedule, the sequential test and the report."""
