"""Stopping a child waits for the members of its group that are still alive."""

import os
import subprocess

from touchline.server.shared.children import _has_living_members


def test_a_dead_process_that_nobody_has_reaped_is_not_waited_for():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as process:
        assert _has_living_members(process.pid)
        process.stdin.close()
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        assert not _has_living_members(process.pid)
