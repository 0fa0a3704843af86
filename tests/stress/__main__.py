import argparse
import gc
import os
import sys
from collections import Counter

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # before Numba is imported

from stress import fuzzing, matches
from touchline.tools.inprocess import driver
from touchline.tools.runtime.diagnostics import set_up_log
from touchline.tools.runtime.processes import map_in_order

SLOW_SECONDS = 0.1  # of CPU, for one input


def fuzz_warm(target, count, seed):
    """Compiling, importing and collecting the compiler's garbage would pass for a hang."""
    found = fuzzing.fuzz(target, 300, -seed)
    gc.freeze()
    return found | fuzzing.fuzz(target, count, seed, SLOW_SECONDS)


def fuzz(count, seed, names, workers):
    targets = {target: share for target, share in fuzzing.TARGETS.items() if not names or target.__name__ in names}
    jobs = [(target, count * share // sum(targets.values()), seed) for target, share in targets.items()]
    faults = 0
    for (target, inputs, _), found in zip(jobs, map_in_order(fuzz_warm, jobs, workers), strict=True):
        print(f"{target.__name__}: {inputs:,} inputs, {len(found)} faults", flush=True)
        for fault, data in found.items():
            print(f"  {fault}: {data!r:.2000}")
        faults += len(found)
    return faults


def play(count, seed, workers):
    driver.warm_up()
    seeds = range(seed, seed + count)
    faults = list(map_in_order(matches.fault_in_match, [(each,) for each in seeds], workers))
    print(dict(Counter(matches.kind_of(each) for each in seeds)))
    print(*(f"seed {each}: {fault}" for each, fault in zip(seeds, faults, strict=True) if fault), sep="\n")
    return sum(map(bool, faults))


parser = argparse.ArgumentParser(prog="python -m stress")
parser.add_argument("what", choices=["fuzz", "matches"])
parser.add_argument("targets", nargs="*", help="the fuzzer's, by name; the default is all")
parser.add_argument("--count", type=int, help="of inputs (1,000,000) or matches (1,000)")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--workers", type=int)
options = parser.parse_args()
set_up_log("error")
if options.what == "fuzz":
    total = fuzz(options.count or 1_000_000, options.seed, options.targets, options.workers)
else:
    total = play(options.count or 1000, options.seed, options.workers)
print(f"{total} faults")
sys.exit(bool(total))
