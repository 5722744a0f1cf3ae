"""Markov decision processes and Q-learning. States and actions count from 0."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, cast

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.formulas import Quantity, lift
from quizgen.expressions.functions import maximum
from quizgen.expressions.functions import total as written_total
from quizgen.expressions.linear import MAX_SIDE
from quizgen.expressions.matrix_values import eliminate
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import best_of
from quizgen.expressions.values import Structure, Value, is_number
from quizgen.solvers.arguments import Entries, Finite
from quizgen.solvers.calls import Domain, mistake
from quizgen.solvers.mistakes import changed, shortcut, swapped
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    Matrix,
    OpenNumber,
    OpenVector,
    Records,
    Share,
    Steps,
    Vec,
    after,
    dot,
    instead,
    is_distribution,
    is_matrix,
    mean,
    over,
    same_length,
    slip,
    total,
    transposed,
)
from quizgen.solvers.working import equals, sum_of_products, table, tex

_MOST_SWEEPS_SHOWN = 4
_NO_DISCOUNT = r"Later rewards are discounted by $\gamma$."


@dataclass(frozen=True)
class DecisionProcess(Structure):
    P: tuple[Mat, ...]
    R: Mat
    gamma: Number

    def __str__(self) -> str:
        return f"mdp({text(self.P)}, {text(self.R)}, {text(self.gamma)})"

    def action_values(self, values: Vec) -> Mat:
        """Return, for each state, each action's reward plus the discounted value of where it leads."""
        return tuple(
            tuple(
                total((reward, self.gamma * dot(moves[state], values)))
                for reward, moves in zip(row, self.P, strict=True)
            )
            for state, row in enumerate(self.R)
        )


Process = Annotated[DecisionProcess, Domain("made by mdp(…)", lambda value: isinstance(value, DecisionProcess))]


@solver()
def mdp(P: Entries, R: Matrix, gamma: Share) -> DecisionProcess:
    """Return a Markov decision process. `P[a][s][t]` is the chance that action a leads from s to t, and `R[s][a]` is
    the reward for taking it, which is not discounted."""
    if not all(map(is_matrix, P)) or len(R) > MAX_SIDE:
        raise MathError(f"mdp: P must hold a square matrix for each action, over at most {MAX_SIDE} states")
    moves = cast(tuple[Mat, ...], P)
    same_length(P=moves, a_row_of_R=R[0])
    for matrix in moves:
        same_length(R=R, a_matrix_of_P=matrix, its_rows=matrix[0])
        if not all(map(is_distribution, matrix)):
            raise MathError("mdp: each row of P must be probabilities that sum to 1")
    return DecisionProcess(moves, R, gamma)


def _sweeps(m: Process, steps: int, pick: Callable[[Vec], Number] = max, *, in_place: bool = False) -> list[Vec]:
    history: list[Vec] = [(0,) * len(m.R)]
    for _ in range(steps):
        values = list(history[-1])
        if in_place:
            for state in range(len(values)):
                values[state] = pick(m.action_values(tuple(values))[state])
        history.append(tuple(values) if in_place else tuple(map(pick, m.action_values(history[-1]))))
    return history


def _by_best_reward(m: Process, steps: int) -> Vec:
    values: Vec = (0,) * len(m.R)
    for _ in range(steps):
        values = tuple(row[action] for row, action in zip(m.action_values(values), _greedy(m.R), strict=True))
    return values


def _backup_table(m: Process, values: Vec, heading: str) -> str:
    def worked(state: int, action: int, value: Number) -> str:
        moves = [(chance, later) for chance, later in zip(m.P[action][state], values, strict=True) if chance]
        future = rf" + {tex(m.gamma)}\,({sum_of_products(*transposed(moves))}) {equals(value)}"
        return f"${tex(m.R[state][action])}{future * any(values)}$"

    rows = [
        (state, *(worked(state, action, value) for action, value in enumerate(row)), max(row))
        for state, row in enumerate(m.action_values(values))
    ]
    return table(("state", *(f"action {action}" for action in range(len(m.P))), heading), rows)


def _iteration_working(m: Process, steps: int) -> Iterator[str]:
    for step, values in list(enumerate(_sweeps(m, steps)[:-1], 1))[-_MOST_SWEEPS_SHOWN:]:
        yield _backup_table(m, values, f"$V_{{{step}}}$")


@solver(
    mistakes=[
        changed("no_discount", _NO_DISCOUNT, m=lambda m: replace(m, gamma=1)),
        changed(
            "reward_discounted",
            "The first reward is not discounted.",
            m=lambda m: replace(m, R=tuple(tuple(m.gamma * r for r in row) for row in m.R)),
        ),
        changed("one_sweep_short", "That stops one sweep early.", steps=lambda steps: max(steps - 1, 0)),
        changed("one_sweep_more", "That makes one sweep too many.", steps=lambda steps: steps + 1),
        mistake(
            "actions_averaged",
            "Each state takes its best action, not the mean over actions.",
            lambda m, steps: _sweeps(m, steps, mean)[-1],
        ),
        mistake(
            "in_place",
            "Every state in a sweep reads the values of the sweep before.",
            lambda m, steps: _sweeps(m, steps, in_place=True)[-1],
        ),
        shortcut(
            mistake(
                "best_reward",
                "The best action is the one with the highest reward plus discounted value, not the highest reward.",
                _by_best_reward,
            )
        ),
    ],
    working=_iteration_working,
)
def value_iteration(m: Process, steps: Steps) -> Vec:
    """Return the values after so many sweeps from zero. Each sweep updates all the states at once."""
    return _sweeps(m, steps)[-1]


def evaluate_policy(m: Process, policy: list[int]) -> Vec:
    if m.gamma == 1:
        raise MathError("values over an unending future need a discount below 1")
    left = [
        [(state == to) - m.gamma * chance for to, chance in enumerate(m.P[action][state])]
        for state, action in enumerate(policy)
    ]
    return transposed(eliminate(left, [[m.R[state][action]] for state, action in enumerate(policy)])[1])[0]


def _greedy(rows: Mat) -> list[int]:
    return [row.index(max(row)) for row in rows]


@lru_cache(maxsize=64)
def _optimal(m: Process) -> Vec:
    """Policy iteration, which ends with the exact values."""
    values = evaluate_policy(m, _greedy(m.R))
    while tuple(map(max, backed_up := m.action_values(values))) != values:
        values = evaluate_policy(m, _greedy(backed_up))
    return values


def _optimal_working(m: Process) -> Iterator[str]:
    yield (
        r"With the best action fixed in each state, $V = R + \gamma P V$ is a linear system, and its solution is "
        f"$V {equals(_optimal(m))}$. One more backup shows that no other action does better:"
    )
    yield _backup_table(m, _optimal(m), "$V^*$")


_MYOPIC = "The best action weighs the later rewards too, not only the next."


@solver(
    mistakes=[
        mistake("next_reward_only", "A state's value includes all the later rewards.", lambda m: list(map(max, m.R))),
        mistake("myopic_policy", _MYOPIC, lambda m: evaluate_policy(m, _greedy(m.R))),
        mistake(
            "stays_put",
            "The state changes, so the same reward does not repeat for ever.",
            lambda m: [over(max(row), 1 - m.gamma) for row in m.R],
        ),
        after(
            "reward_discounted",
            "The first reward is not discounted.",
            lambda values, m: [m.gamma * value for value in values],
        ),
    ],
    working=_optimal_working,
)
def optimal_values(m: Process) -> Vec:
    """Return the optimal value of each state, exactly."""
    return _optimal(m)


@solver(
    mistakes=[mistake("myopic_policy", _MYOPIC, lambda m: [best_of(row, "actions") for row in m.R])],
    working=_optimal_working,
)
def optimal_policy(m: Process) -> tuple[int, ...]:
    """Return the best action in each state. Two best actions in any state are a tie."""
    return tuple(best_of(row, "best actions") for row in m.action_values(_optimal(m)))


def _updated(
    q: Number,
    reward: Number,
    next_qs: Vec,
    alpha: Number,
    gamma: Number,
    pick: Callable[[Vec], Value] = lambda values: maximum(tuple(map(lift, values))),
) -> Quantity:
    return q + lift(alpha) * (reward + lift(gamma) * pick(next_qs) - q)


@solver(
    latex=r"Q + \alpha\left(r + \gamma \max_{a'} Q(s', a') - Q\right)",
    mistakes=[
        changed("no_discount", _NO_DISCOUNT, gamma=lambda _: 1),
        changed("future_ignored", "The target adds the discounted value of the next state.", gamma=lambda _: 0),
        changed(
            "target_only", r"The estimate moves only a share $\alpha$ of the way to the target.", alpha=lambda _: 1
        ),
        changed(
            "weights_swapped",
            r"The target has the weight $\alpha$, and the old estimate $1 - \alpha$.",
            alpha=lambda alpha: 1 - alpha,
        ),
        changed("reward_dropped", "The target begins with the reward.", reward=lambda _: 0),
        swapped("alpha", "gamma", r"The learning rate $\alpha$ and the discount $\gamma$ have changed places."),
        slip("mean_for_max", "Q-learning uses the best next action, not the mean.", _updated, pick=mean),
        slip("min_for_max", "Q-learning uses the largest value of the next state.", _updated, pick=min),
        after(
            "old_value_kept",
            "The old estimate is subtracted from the target.",
            lambda new, q, r, _, alpha, gamma: new + alpha * q,
        ),
        after("change_only", "That is the change. Add it to the old estimate.", lambda new, q, *_: new - q),
    ],
)
def q_update(q: OpenNumber, reward: OpenNumber, next_qs: OpenVector, alpha: Share, gamma: Share) -> Quantity:
    """Return Q(s, a) after one step of Q-learning. `next_qs` holds the next state's values; give `[0]` at an end."""
    return _updated(q, reward, next_qs, alpha, gamma)


@solver(
    latex=r"\sum_{t \ge 0} \gamma^t r_t",
    mistakes=[
        changed("no_discount", _NO_DISCOUNT, gamma=lambda _: 1),
        after("first_discounted", "The first reward is not discounted.", lambda value, _, gamma: gamma * value),
        mistake(
            "discounted_once",
            r"Each further step multiplies by $\gamma$ again.",
            lambda r, gamma: r[0] + gamma * total(r[1:]),
        ),
        mistake(
            "all_discounted_once",
            r"The reward at step $t$ is multiplied by $\gamma^t$.",
            lambda r, gamma: gamma * total(r),
        ),
        instead(
            "discount_starts_late",
            "The second reward is already discounted.",
            lambda r, gamma: ((r[0] + r[1], *r[2:]), gamma),
        ),
        changed(
            "order_reversed",
            "The discount grows with time, so the last reward shrinks most.",
            rewards=lambda r: r[::-1],
        ),
        changed("last_dropped", "The last reward counts too.", rewards=lambda r: r[:-1]),
        changed("first_dropped", "The first reward counts too.", rewards=lambda r: (0, *r[1:])),
        changed(
            "one_minus_gamma", r"Each step keeps the share $\gamma$, not $1 - \gamma$.", gamma=lambda gamma: 1 - gamma
        ),
    ],
)
def discounted_return(rewards: OpenVector, gamma: Share) -> Quantity:
    """Return the discounted sum of the rewards. The first is not discounted."""
    return written_total([lift(gamma) ** t * reward if t else lift(reward) for t, reward in enumerate(rewards)])


_Cell = tuple[int, int]


def _grid(cells: Records, gamma: Number, step: Number, *, walls: bool = True, delay: bool = False) -> Mat:
    if gamma == 1 or len(cells) * len(cells[0]) > 100:
        raise MathError("a grid world needs a discount below 1, and at most 100 cells")
    content = {(i, j): cell for i, row in enumerate(cells) for j, cell in enumerate(row) if cell != "#" or not walls}
    exits = {place: cell for place, cell in content.items() if is_number(cell)}
    # Start from the value of walking for ever. A best route to an exit visits no cell twice, which bounds the sweeps.
    values: dict[_Cell, Number] = {place: over(step, 1 - gamma) for place in content if place not in exits}

    earned = {place: total((gamma * reward if delay else reward,)) for place, reward in exits.items()}

    def best(i: int, j: int) -> Number:
        moves = ((i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1))
        onward = [values.get(there, values[i, j]) for there in moves if there not in exits]
        ends = [earned[there] for there in moves if there in exits]
        return max([*ends, total((step, gamma * max(onward)))] if onward else ends)

    for _ in range(len(values)):
        before = dict(values)
        for place in before:
            values[place] = best(*place)
        if values == before:
            break
    return tuple(
        tuple(0 if (i, j) not in values or cell == "#" else values[i, j] for j, cell in enumerate(row))
        for i, row in enumerate(cells)
    )


def _grid_working(cells: Records, gamma: Number, step: Number) -> Iterator[str]:
    yield (
        r"Work outwards from the exits. A cell's value is the best, over its moves, of the reward plus "
        r"$\gamma$ times the next cell's value:"
    )
    values = _grid(cells, gamma, step)
    rows = [
        (
            f"row {i + 1}",
            *("wall" if cell == "#" else "exit" if is_number(cell) else values[i][j] for j, cell in enumerate(row)),
        )
        for i, row in enumerate(cells)
    ]
    yield table(("", *(f"column {j + 1}" for j in range(len(cells[0])))), rows)


@solver(
    mistakes=[
        shortcut(slip("walls_ignored", "A route must go round the walls.", _grid, walls=False)),
        slip(
            "exit_discounted",
            "The reward comes with the move into the exit, so a cell beside it has the full reward.",
            _grid,
            delay=True,
        ),
        changed("steps_free", "Each other move has its reward too.", step_reward=lambda _: 0),
        changed(
            "one_minus_gamma", r"Each step keeps the share $\gamma$, not $1 - \gamma$.", gamma=lambda gamma: 1 - gamma
        ),
    ],
    working=_grid_working,
)
def grid_values(cells: Records, gamma: Share, step_reward: Finite = 0) -> Mat:
    """Return the optimal value of each cell of a grid world whose moves never fail. A number is an exit: the move
    into it earns that reward and ends the episode. `"#"` is a wall, and any other text is open. Every other move earns
    `step_reward`, and one into a wall or off the edge stays put. Exits and walls have the value 0."""
    return _grid(cells, gamma, step_reward)
