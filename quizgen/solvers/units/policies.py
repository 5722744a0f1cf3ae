"""Policy iteration, and the targets and gradients of deep reinforcement learning."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import best_of
from quizgen.solvers.arguments import Finite, Natural
from quizgen.solvers.calls import Domain, mistake
from quizgen.solvers.mistakes import changed, shortcut
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    OpenNumber,
    OpenVector,
    Share,
    Vec,
    Vector,
    after,
    is_vector,
    mean,
    over,
    same_length,
    scaled,
)
from quizgen.solvers.units.rl import Process, evaluate_policy, optimal_policy, optimal_values
from quizgen.solvers.working import sum_of_products, table, tex

Policy = Annotated[
    tuple[int, ...],
    Domain("a list with an action for each state", lambda value: is_vector(value) and set(map(type, value)) == {int}),
]
OptionalValues = Annotated[Vec | None, Domain("a list of numbers", lambda value: value is None or is_vector(value))]


def _values(m: Process, policy: Policy) -> Vec:
    same_length(policy=policy, states=m.R)
    if not all(0 <= action < len(m.P) for action in policy):
        raise MathError(f"a policy's actions count from 0 to {len(m.P) - 1}")
    return evaluate_policy(m, list(policy))


def _rewards(m: Process, policy: Policy) -> Vec:
    return tuple(row[action] for row, action in zip(m.R, policy, strict=True))


def _equations(m: Process, policy: Policy) -> Iterator[str]:
    for state, action in enumerate(policy):
        moves = " + ".join(f"{tex(chance)} V({to})" for to, chance in enumerate(m.P[action][state]) if chance)
        yield rf"$V({state}) = {tex(m.R[state][action])} + {tex(m.gamma)}\,({moves})$"


@solver(
    latex=r"(I - \gamma P_\pi)^{-1} R_\pi",
    mistakes=[
        mistake("one_step", "The value adds the discounted rewards of all later steps.", _rewards),
        mistake(
            "state_never_left",
            "The later rewards are those of the states to which the policy leads.",
            lambda m, policy: [over(reward, 1 - m.gamma) for reward in _rewards(m, policy)],
        ),
        after("reward_discounted", "The first reward is not discounted.", lambda values, m, _: scaled(m.gamma, values)),
        mistake("optimal", "Evaluation follows the given policy, not the best one.", lambda m, _: optimal_values(m)),
    ],
    working=lambda m, policy: f"Solve {' and '.join(_equations(m, policy))}.",
)
def policy_values(m: Process, policy: Policy) -> Vec:
    """Return each state's exact value under a policy, which gives an action for each state."""
    return _values(m, policy)


def _greedy(rows: Mat) -> tuple[int, ...]:
    return tuple(best_of(row, "actions") for row in rows)


@solver(
    mistakes=[
        shortcut(
            mistake(
                "best_reward",
                "Compare each action's reward plus the discounted value of where it leads.",
                lambda m, _: _greedy(m.R),
            )
        ),
        mistake(
            "no_discount",
            r"The value of the next state is discounted by $\gamma$.",
            lambda m, policy: _greedy(replace(m, gamma=1).action_values(_values(m, policy))),
        ),
        mistake("optimal", "One improvement step need not reach the optimal policy.", lambda m, _: optimal_policy(m)),
    ],
    working=lambda m, policy: table(
        ("state", *(f"$Q$ of action {action}" for action in range(len(m.P)))),
        [(state, *row) for state, row in enumerate(m.action_values(_values(m, policy)))],
    ),
)
def improved_policy(m: Process, policy: Policy) -> tuple[int, ...]:
    """Return the policy after one step of policy iteration: greedy in the given policy's exact values."""
    return _greedy(m.action_values(_values(m, policy)))


def _next_value(target: Vec, online: Vec | None) -> Number:
    if online is None:
        return max(target)
    same_length(target=target, online=online)
    return target[best_of(online, "actions")]


@solver(
    mistakes=[
        changed("no_discount", r"The next state's value is discounted by $\gamma$.", gamma=lambda _: 1),
        changed("reward_dropped", "The target begins with the reward.", reward=lambda _: 0),
        changed("target_picks", "In Double DQN the online network picks the action.", online=lambda _: None),
        mistake(
            "roles_swapped",
            "The online network picks the action, and the target network gives its value.",
            lambda reward, target, gamma, online: online and reward + gamma * _next_value(online, target),
        ),
        mistake(
            "online_alone",
            "The action's value comes from the target network.",
            lambda reward, _, gamma, online: online and reward + gamma * max(online),
        ),
        mistake(
            "actions_averaged",
            "The target takes one action, not the mean over actions.",
            lambda reward, target, gamma, _: reward + gamma * mean(target),
        ),
    ],
    working=lambda reward, target, gamma, online: (
        f"The target is ${tex(reward)} + {sum_of_products([gamma], [_next_value(target, online)])}$."
    ),
)
def dqn_target(reward: Finite, target: Vector, gamma: Share, online: OptionalValues = None) -> Number:
    """Return DQN's target for a step that does not end the episode. `target` holds the target network's values in the
    next state. With the online network's values there, it is Double DQN's."""
    return reward + gamma * _next_value(target, online)


def _log_slopes(probabilities: Vec, action: int) -> Vec:
    if action >= len(probabilities):
        raise MathError(f"there is no action {action} among {len(probabilities)}; the first is 0")
    return tuple(int(index == action) - share for index, share in enumerate(probabilities))


@solver(
    latex=r"(G - b)\,(e_a - \pi)",
    mistakes=[
        changed("baseline_dropped", "Subtract the baseline from the return.", baseline=lambda _: 0),
        after(
            "negated", "That is the gradient of the loss, which is its negative.", lambda slopes, *_: scaled(-1, slopes)
        ),
        after(
            "log_dropped",
            r"REINFORCE differentiates $\ln \pi(a)$, not $\pi(a)$.",
            lambda slopes, probabilities, action, *_: scaled(probabilities[action], slopes),
        ),
        after(
            "one_logit",
            "Every logit is in the softmax's denominator, so each has a gradient.",
            lambda slopes, _, action, *rest: [slope if index == action else 0 for index, slope in enumerate(slopes)],
        ),
    ],
    working=lambda probabilities, action, *_: (
        rf"The gradient of $\ln \pi(a)$ is ${tex(_log_slopes(probabilities, action))}$."
    ),
)
def reinforce_gradient(probabilities: OpenVector, action: Natural, G: OpenNumber, baseline: OpenNumber = 0) -> Vec:
    """Return REINFORCE's estimate of the gradient in the logits of a softmax policy, from one action and its return."""
    return scaled(G - baseline, _log_slopes(probabilities, action))
