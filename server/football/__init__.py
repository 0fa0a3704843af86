"""American football: the playbook, the rules, and their server."""
