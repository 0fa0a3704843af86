import itertools
import math

import pytest
import trio
from trio.testing import MockClock

from touchline.server.shared import clock
from touchline.server.shared.barrier import Barrier


class QuietNetwork:
    def renew_allowances(self):
        pass

    async def serve(self, deadline, is_waiting=lambda: True):
        if is_waiting():
            await trio.sleep_until(deadline)


class Game:
    cycle_seconds, held, is_idling = 0.1, False, False

    def __init__(self, cycles, *, synchronous=False, work=lambda cycle: 0.0, thinkers=()):
        self.barrier, self.synchronous, self.starts, self.glances = Barrier(), synchronous, [], []
        self.time = MockClock(autojump_threshold=0)
        self._cycles, self._work, self._thinkers = cycles, work, set(thinkers)

    @property
    def finished(self):
        return len(self.starts) == self._cycles

    def advance(self):
        self.starts.append(trio.current_time())
        self.time.jump(self._work(len(self.starts)))
        self.barrier.expect(self._thinkers)
        self.barrier.arrive("quick")

    def interludes(self):
        return [0.04]

    def interlude(self):
        self.glances.append(trio.current_time() - self.starts[-1])

    def run(self, *arguments):
        async def play():
            with trio.move_on_after(10_000):
                await clock.run(self, QuietNetwork(), *arguments)

        trio.run(play, clock=self.time)
        return self.starts


def test_work_and_a_hiccup_do_not_make_the_clock_drift():
    game = Game(600, work=lambda cycle: 0.35 if cycle == 100 else 0.013)
    starts = game.run()
    assert starts[-1] == pytest.approx(59.9)
    assert min(later - earlier for earlier, later in itertools.pairwise(starts)) >= 0.05 - 1e-9
    assert game.glances[-1] == pytest.approx(0.04)


def test_after_a_suspension_the_match_is_not_rushed():
    starts = Game(20, work=lambda cycle: 60.0 if cycle == 5 else 0.0).run()
    assert starts[-1] - starts[5] == pytest.approx(1.4)


def test_synch_mode_takes_no_time_in_play_and_50_ms_a_cycle_before_it():
    assert Game(50, synchronous=True, thinkers=["quick"]).run()[-1] == 0
    waiting = Game(11, synchronous=True)
    waiting.is_idling = True
    assert waiting.run()[-1] == pytest.approx(0.5)


def test_a_silent_client_is_waited_for_in_twenty_cycles_and_then_left_behind():
    starts = Game(50, synchronous=True, thinkers=["quick", "silent"]).run(2.0)
    assert starts == [2.0 * min(cycle, 20) for cycle in range(50)]


def barrier_after_misses(count):
    barrier = Barrier()
    for _ in range(count):
        barrier.expect({"quick", "slow"})
        barrier.arrive("quick")
        barrier.end_wait()
    barrier.expect({"quick", "slow"})
    barrier.arrive("quick")
    return barrier


def test_a_client_that_paused_is_waited_for_until_it_has_caught_up():
    barrier = barrier_after_misses(2)
    for _ in range(3):
        assert barrier.awaited == {"slow"}
        barrier.arrive("slow")
    assert not barrier.awaited


@pytest.mark.parametrize("misses", [1, 19, 25])
def test_one_answer_clears_a_clients_misses_and_what_it_owes(misses):
    barrier = barrier_after_misses(misses)
    barrier.arrive("slow")
    barrier.end_wait()
    barrier.expect({"slow"})
    barrier.arrive("slow")
    assert not barrier.awaited
    for _ in range(20):
        barrier.end_wait()
        barrier.expect({"quick", "slow"})
        barrier.arrive("quick")
        assert barrier.awaited == {"slow"}


def test_a_lone_silent_client_is_waited_for_each_cycle():
    assert Game(31, synchronous=True, thinkers=["silent"]).run(2.0)[-1] == 60.0


def test_the_wait_may_be_unlimited():
    assert len(Game(50, synchronous=True, thinkers=["quick", "silent"]).run(math.inf)) == 1
