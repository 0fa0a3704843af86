"""What happened in a soccer match: passes, shots, interceptions and the referee's calls.

`detect` reads a log's frames, a `FrameWatcher` frames as they come, and a `SightWatcher` a coach's sights. They differ
only in how they tell who touched the ball; one `Narrator` makes events of the touches. docs/logs.md defines each kind.
"""

from touchline.protocol.events.from_frames import FrameWatcher, detect, last_touchers
from touchline.protocol.events.from_sights import SightWatcher
from touchline.protocol.events.kinds import Event

__all__ = ["Event", "FrameWatcher", "SightWatcher", "detect", "last_touchers"]
