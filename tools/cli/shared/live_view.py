"""The live viewer that `--watch` starts."""

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from touchline.tools.viewer.sidecar import Join


@contextlib.contextmanager
def watching(wanted: bool, *, linger: bool = False) -> Iterator["Join"]:
    """Yield a function that has the live viewer join a server. If no viewer is `wanted`, the function does nothing."""

    async def nobody(host: str, port: int) -> None:
        """Do nothing, since there is no viewer."""

    if not wanted:
        yield nobody
        return
    from touchline.tools.viewer.sidecar import sidecar

    with sidecar(linger) as join:
        yield join
