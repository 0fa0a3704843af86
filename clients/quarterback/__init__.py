"""The bundled quarterbacks: the paper's case-based learners, its play recogniser, and `best`."""
