"""CLang, the coach language: grammar, syntax tree and printer."""
