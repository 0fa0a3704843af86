"""The bundled coaches."""

from touchline.clients.coach.basic import BasicCoach
from touchline.clients.coach.message_queue import Pacer

__all__ = ["BasicCoach", "Pacer"]
