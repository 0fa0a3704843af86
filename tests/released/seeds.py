"""The seeded games whose digests are on record. Run this file to print the digests of the code as it is."""

import json
import subprocess
import sys
from pathlib import Path

FILES = Path(__file__).parent / "0.1.0"
GAMES = {
    "soccer": {
        "whole match": "balanced pressing --seed=1",
        "other styles": "counter possession --seed=2 server::half_time=100",
        "team file": "team.toml balanced --seed=3 server::half_time=100",
        "advice": "wings pressing --advice=advice.clang --seed=4 server::half_time=100",
        "shoot-out": "wings counter --seed=5 server::half_time=1 server::penalty_shoot_outs=true",
    },
    "football": {
        "random": "random --train=0 --plays=200 --seed=1",
        "trained": "base --train=300 --plays=100 --noise=0.2 --seed=2",
        "wide book": "random --train=0 --plays=200 --playbook=wide --seed=3",
        "saved pr": "--load=pr.quarterback --playbook=playbook.toml --plays=100 --seed=4",
        "saved best": "--load=best.quarterback --plays=100 --seed=5",
        "whole game": "--full random random --train=0 --coach=habits --right-coach=random --seed=6",
    },
}


def play(game, name):
    command = [sys.executable, "-m", "touchline.tools", "match", f"--game={game}", "--in-process", "--json"]
    return json.loads(subprocess.check_output([*command, *GAMES[game][name].split()], cwd=FILES))


if __name__ == "__main__":
    for game, names in GAMES.items():
        results = {name: play(game, name) for name in names}
        print(f"[{game}.{next(iter(results.values()))['engine']}]")
        print(*(f'"{name}" = "{result["digest"]}"' for name, result in results.items()), "", sep="\n")
