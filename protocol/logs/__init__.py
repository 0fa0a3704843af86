"""Reading and writing logs. `reader.read_log` takes any of them; docs/logs.md describes what it returns."""
