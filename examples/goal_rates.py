"""Print how often the bundled player and random play score in each scenario.

Usage: python examples/goal_rates.py [EPISODES]
"""

import sys

import numpy as np

from touchline.tools import envs

FOLLOW = "follow"  # In place of a policy, this plays the skills that are nearest to the bundled player's choices.


def first_episodes(scenario, policy, seed, episodes):
    """Return the left team's reward in each of some episodes. The policy None stands for the bundled player.

    Only the first episode of each environment in the vector counts, so that short ones weigh no more than long ones.
    """
    env = envs.multi_agent_vec(episodes, scenario, autopilot=policy is None, demonstrate=policy is FOLLOW)
    observations, infos = env.reset(seed=seed)
    returns, playing = np.zeros(episodes), np.ones(episodes, bool)
    while playing.any():
        if callable(policy):
            actions = policy(observations, infos["action_mask"])
        else:
            actions = infos.get("bundled_action", np.zeros(env.action_space.shape, int))
        observations, rewards, terminated, truncated, infos = env.step(actions)
        returns += playing * rewards[:, 0]
        playing &= ~(terminated | truncated)
    return returns


def goal_rate(scenario, policy, seed, episodes=1000):
    return (first_episodes(scenario, policy, seed, episodes) > 0).mean()


def at_random():
    """Return a policy that chooses evenly among the possible skills."""
    chance = np.random.default_rng(0)
    return lambda _, masks: (chance.random(masks.shape) * masks).argmax(axis=-1)


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    print(f"{'':26}{'bundled':>10}{'its skills':>12}{'random':>10}")
    for name in envs.scenario_names():
        policies = None, FOLLOW, at_random()
        if name in ("match", "keepaway"):  # These show the mean of the goal difference, and of the cycles kept.
            episodes = max(1, count // 50) if name == "match" else count
            cells = [f"{first_episodes(name, policy, 1_000_000, episodes).mean():.1f}" for policy in policies]
        else:
            cells = [f"{goal_rate(name, policy, 1_000_000, count):.1%}" for policy in policies]
        print(f"{name:26}{cells[0]:>10}{cells[1]:>12}{cells[2]:>10}", flush=True)
