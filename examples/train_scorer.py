"""Train a striker to beat the bundled goalie. This needs the extra `sb3`.

Usage: python examples/train_scorer.py [STEPS]
"""

import sys
import time

import gymnasium
import matplotlib.pyplot as plt
import numpy as np
import torch
from sb3_contrib import MaskablePPO

from touchline.tools import envs

TASK = {"scenario": "half_field", "players": (1, 1), "ball_x": (20, 42), "max_cycles": 150}
STAGES = 15
# In training, the player also earns a little for each metre that the ball comes nearer the goal.
SHAPED = envs.load_scenario("half_field") | {"rewards": {"goal": 1, "progress": 0.01}}
TRAINING_SEED, CURVE_SEED, TEST_SEED = 0, 10_000, 30_000


def goal_rate(policy, seed, episodes):
    """Return the share of episodes in which a policy scores.

    Only the first episode of each environment in the vector counts, so that short episodes weigh no more than long
    ones.
    """
    env = gymnasium.make_vec("touchline/Soccer-v0", episodes, **TASK)
    observations, infos = env.reset(seed=seed)
    goals, playing = np.zeros(episodes), np.ones(episodes, bool)
    while playing.any():
        observations, rewards, terminated, truncated, infos = env.step(policy(observations, infos["action_mask"]))
        goals += playing * rewards
        playing &= ~(terminated | truncated)
    return goals.mean()


def main(steps):
    torch.set_num_threads(1)
    chance = np.random.default_rng(0)
    model = MaskablePPO(
        "MlpPolicy",
        envs.for_stable_baselines(gymnasium.make_vec("touchline/Soccer-v0", 64, **TASK | {"scenario": SHAPED})),
        1e-3,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        ent_coef=0.01,
        seed=TRAINING_SEED,
    )

    def learned(observations, masks):
        return model.predict(observations, action_masks=masks.astype(bool))[0]

    def at_random(_, masks):
        return (chance.random(masks.shape) * masks).argmax(axis=1)

    curve, began = [(0, goal_rate(learned, CURVE_SEED, 200))], time.process_time()
    for _ in range(STAGES):
        model.learn(steps // STAGES, reset_num_timesteps=False)
        curve.append((model.num_timesteps, goal_rate(learned, CURVE_SEED, 200)))
        print(f"{curve[-1][0]:8} steps, {time.process_time() - began:4.0f} s of CPU: {curve[-1][1]:.0%}", flush=True)
    trained, random = (goal_rate(policy, TEST_SEED, 1000) for policy in (learned, at_random))
    print(f"Goals in 1,000 fresh episodes: {trained:.1%} trained, {random:.1%} at random")

    _, axes = plt.subplots(figsize=(6.4, 3.2), layout="constrained")
    axes.plot(*zip(*curve, strict=True), marker="o", label="MaskablePPO")
    axes.axhline(random, color="grey", linestyle="--", label="a random possible skill")
    axes.set(xlabel="training steps", ylabel="share of episodes with a goal", ylim=(-0.03, 1.03))
    axes.legend()
    plt.savefig("scorer.png", dpi=110)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_200_000)
