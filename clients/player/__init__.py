"""The bundled team: players that act on their own percepts, a style and their coach's advice."""
