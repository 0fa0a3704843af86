"""Clone the bundled attackers in 3v1, improve the clone with PPO, and play it on a server. This needs the extra `sb3`.

Usage: python examples/clone_and_improve.py [--steps N] [--server rcssserver]

rcssserver listens on every network interface while it runs. Without --server, Touchline's own server takes its place.
"""

import argparse
import os
import time

import numpy as np
import torch
from drill import goal_rate_on_server
from goal_rates import at_random, goal_rate
from sb3_contrib import MaskablePPO

from touchline.tools import envs

SCENARIO = "3v1"
TRAINING_SEED, TEST_SEED = 0, 1_000_000
# PPO is paid a little for bringing the ball nearer the goal. Every test counts goals alone.
SHAPED = envs.load_scenario(SCENARIO) | {"rewards": {"goal": 1, "progress": 0.005}}


def clone(model):
    """Teach the policy what the bundled player would do, in the states that following it leads to."""
    env = envs.multi_agent_vec(64, SCENARIO, demonstrate=True)
    observations, infos = env.reset(seed=TRAINING_SEED)
    shown = []
    for _ in range(600):
        shown.append((observations, infos["action_mask"], infos["bundled_action"]))
        observations, *_, infos = env.step(infos["bundled_action"])
    rows, masks, actions = (torch.as_tensor(np.concatenate(part)).flatten(0, 1) for part in zip(*shown, strict=True))
    optimiser = torch.optim.Adam(model.policy.parameters(), 3e-3)
    for _ in range(8):
        for some in torch.randperm(len(rows)).split(512):
            _, likelihoods, entropy = model.policy.evaluate_actions(rows[some], actions[some], masks[some].bool())
            optimiser.zero_grad()
            (-likelihoods - 0.1 * entropy).mean().backward()  # The entropy leaves PPO something to explore.
            optimiser.step()


def as_function(model):
    """Return the policy as a function from observations and masks to its likeliest actions. It needs only NumPy."""
    layers = [
        layer for layer in (*model.policy.mlp_extractor.policy_net, model.policy.action_net) if hasattr(layer, "bias")
    ]
    *hidden, last = [(layer.weight.detach().numpy().T.copy(), layer.bias.detach().numpy().copy()) for layer in layers]

    def choose(observations, masks):
        for weights, biases in hidden:
            observations = np.tanh(observations @ weights + biases)
        return np.where(masks, observations @ last[0] + last[1], -np.inf).argmax(axis=-1)

    return choose


def report(what, rate):
    print(
        f"{what:34}{rate:6.1%}   after {time.monotonic() - began:3.0f} s, {sum(os.times()[:4]):3.0f} s of CPU",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--steps", type=int, default=3_000_000, help="the learners' steps of PPO")
    parser.add_argument("--server", default="touchline serve", help="the command that starts the server")
    parser.add_argument("--attempts", type=int, default=200, help="the attacks to play on the server")
    arguments, began = parser.parse_args(), time.monotonic()
    torch.set_num_threads(1)

    report("a random possible skill", goal_rate(SCENARIO, at_random(), TEST_SEED))
    report("the bundled player", goal_rate(SCENARIO, None, TEST_SEED))
    model = MaskablePPO(
        "MlpPolicy",
        envs.for_stable_baselines(envs.multi_agent_vec(64, SHAPED)),
        lambda remaining: 1e-3 * max(remaining, 0),  # The last batch of steps goes past the end.
        n_steps=64,
        batch_size=1024,
        n_epochs=4,
        ent_coef=0.005,
        seed=TRAINING_SEED,
        policy_kwargs={"net_arch": [128, 128]},
    )
    clone(model)
    report("its clone", goal_rate(SCENARIO, as_function(model), TEST_SEED))
    model.learn(arguments.steps)
    improved = as_function(model)
    report("the clone after PPO", goal_rate(SCENARIO, improved, TEST_SEED))

    class Attacker(envs.PolicyPlayer):
        scenario = SCENARIO
        policy = staticmethod(improved)

    for what, attacker in ("the same, on the server", Attacker), ("the bundled player, on the server", None):
        report(what, goal_rate_on_server(SCENARIO, attacker, arguments.server, arguments.attempts))
