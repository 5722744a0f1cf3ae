"""Where each mistake of the units leads on a small case, worked out on paper, and what the working shows."""

from math import e, exp, log, log2, log10, sqrt

import numpy as np
import pytest

from quizgen.errors import MathError
from quizgen.expressions.language import parse
from quizgen.prose.math import math_faults
from quizgen.solvers.registry import FUNCTIONS, SHIPPED_ONLY
from tests.solvers.asking import mistaken, solve

H = 2 - 0.75 * log2(3)
"""The entropy of one in four."""
LINE = "[[0], [1], [3], [7]]"
SPLIT = "[0, 0, 0, 1, 1, 1], [0, 0, 0, 0, 1, 1]"
NET = 'network([[[1, 2], [-1, 1]], [[1, 0], [2, 1]]], [[1, 0], [0, -9]], ["relu", "identity"]), [2, 1]'
NEURON = 'network([[[1]]], [[-1]], ["sigmoid"]), 1, 1'
HMM = "hmm([0.8, 0.2], [[0.5, 0.5], [0.1, 0.9]], [[0.5, 0.5], [1, 0]]), [0, 0]"
MDP = "mdp([[[1, 0], [0, 1]], [[0, 1], [1, 0]]], [[1, 0], [4, 2]], 0.5)"
SWITCH = "mdp([identity(2), [[0, 1], [1, 0]]], [[1, 0], [4, 0]], 0.5)"
XOR_ON_THE_RIGHT = '[[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 1, 1], [1, 0, 0], [0, 1, 1]], [0, 1, 1, 0, 0, 0], "first"'
GROUPS = "[[4, 1], [2, 3]], [[1, 1], [1, 7]]"
POINTS = "[[0, 0], [1, 0], [8, 0], [20, 0]], [[0, 0], [18, 0]]"
OUTCOMES = "[1, 1, 1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 1, 0, 0, 1, 0, 0, 0, 0]"
S = 1 / (1 + e**-1)

CASES = {
    "entropy([0, 0, 0, 1])": {
        "natural_log": H * log(2), "log_base_10": H * log10(2), "gini_for_entropy": 3 / 8, "uniform_assumed": 1,
        "logs_unweighted": log2(16 / 3), "logs_averaged": log2(16 / 3) / 2, "examples_for_classes": 2,
        "one_class_only": 0.75 * log2(4 / 3), "sign_dropped": -H,
    },
    "value_iteration(mdp([identity(2), [[0, 1], [0, 1]]], [[1, 0], [8, 0]], 0.5), 2)": {"best_reward": [1.5, 12]},
    f"id3_depth({XOR_ON_THE_RIGHT})": {"stopped_at_root": 1, "in_listed_order": 3},
    "id3_predict([[0, 0], [0, 1], [1, 0], [1, 1], [1, 1], [0, 1]], [0, 0, 0, 1, 1, 0], [1, 0])": {"stopped_at_root": 1},
    f'merge_heights({LINE}, "single")': {"complete_linkage": [1, 3, 7], "average_linkage": [1, 2.5, 17 / 3]},
    'hierarchical_clusters([[0], [2], [5], [9]], 2, "complete")': {"single_linkage": [0, 0, 0, 1]},
    "polynomial_kernel([1, 2], [3, 1], 2, 1)": {
        "constant_dropped": 25, "power_dropped": 6, "constant_outside": 26, "terms_raised": 14, "multiplied": 12,
    },
    "rbf_kernel([0, 0], [3, 4], 2)": {
        "two_dropped": exp(-25 / 4), "width_not_squared": exp(-25 / 4), "distance_not_squared": exp(-5 / 8),
        "manhattan": exp(-7 / 8),
    },
    "kernel_perceptron([[2, 1], [1, 2]], [1, -1], 2)": {
        "labels_dropped": [1, 2], "zero_is_right": [0, 0], "extra_epoch": [1, 1], "always_updates": [2, 2],
    },
    "kernel_ridge([[2, 1], [1, 2]], [3, 3], 1)": {
        "penalty_ignored": [1, 1], "not_inverted": [12, 12], "added_everywhere": [0.6, 0.6],
    },
    f"equal_opportunity_gap({GROUPS})": {
        "selection_rates": 0.4, "false_positive_rates": 0.275, "precisions": 1 / 6, "base_rates": 0.3,
        "accuracies": -0.1, "groups_swapped": -0.3, "over_whole_group": 0.3,
    },
    'rnn_states([[1, 2], [0, 1]], [[1], [-1]], [[1], [1]], "relu")': {
        "state_forgotten": [[1, 0], [1, 0]], "weights_transposed": [[1, 0], [2, 1]],
        "activation_dropped": [[1, -1], [0, -2]], "sum_fed_back": [[1, 0], [0, 0]],
    },
    'rnn_parameters(2, 3, "lstm")': {
        "biases_dropped": 60, "recurrence_dropped": 36, "inputs_dropped": 48, "gates_dropped": 18, "other_cell": 54,
    },
    'bigram_probability(["a", "b", "a", "c", "a", "b"], ["a", "b"], 1)': {
        "reversed": 2 / 4, "not_smoothed": 2 / 3, "added_once": 3 / 4, "joint": 3 / 8,
    },
    "perplexity([1/2, 1/8])": {
        "not_inverted": 1 / 4, "root_dropped": 16, "cross_entropy": log(4), "arithmetic_mean": 3.2,
        "mean_reciprocal": 5, "bases_mixed": 2 ** log(4),
    },
    "next_token_probabilities([0, ln(4), ln(16)], 2, 2)": {
        "temperature_ignored": [0, 0.2, 0.8], "temperature_multiplied": [0, 1 / 17, 16 / 17],
        "not_renormalized": [0, 2 / 7, 4 / 7],
    },
    f"policy_values({SWITCH}, [1, 0])": {"one_step": [0, 4], "state_never_left": [0, 8], "reward_discounted": [2, 4]},
    f"improved_policy({SWITCH}, [0, 0])": {"best_reward": [0, 0], "no_discount": [1, 0], "optimal": [1, 0]},
    "dqn_target(1, [2, 8], 0.5, [6, 4])": {
        "no_discount": 3, "reward_dropped": 1, "target_picks": 5, "roles_swapped": 3, "online_alone": 4,
        "actions_averaged": 3.5,
    },
    "reinforce_gradient([0.2, 0.8], 0, 7, 2)": {
        "baseline_dropped": [5.6, -5.6], "negated": [-4, 4], "log_dropped": [0.8, -0.8], "one_logit": [4, 0],
    },
    "cosine_similarity([3, 4], [4, 3])": {
        "not_normalized": 24, "roots_dropped": 24 / 625, "sums_for_lengths": 24 / 49, "centred": -1, "distance": 0.04,
    },
    "neighbour_rating([0.6, -0.2], [5, 2], [3, 3], 3)": {
        "means_ignored": 3.25, "own_mean_dropped": 1.75, "unweighted": 3.5, "not_normalized": 4.4, "signs_kept": 6.5,
    },
    "factor_step([1], [2], 5, 0.1, 1)": {
        "penalty_dropped": [[1.6], [2.3]], "ascended": [[0.5], [1.9]], "two_kept": [[2], [2.2]],
        "in_turn": [[1.5], [2.25]], "own_vector": [[1.2], [2.4]],
    },
    "ndcg([0, 0, 2])": {"not_normalized": 1, "over_total": 0.5, "rank_discount": 1 / 3, "reversed": 1},
    "ndcg([1, 0, 2])": {"exponential_gain": 2.5 / (3 + 1 / log2(3))},
    f"demographic_parity_gap({GROUPS})": {"true_positive_rates": 0.3},
    f"false_positive_gap({GROUPS})": {"over_whole_group": 0.1},
    f"predictive_parity_gap({GROUPS})": {"groups_swapped": -1 / 6},
    "gini([0, 0, 0, 1])": {"purity": 5 / 8, "halved": 3 / 16, "entropy_for_gini": H, "error_for_gini": 1 / 4},
    f"conditional_entropy({SPLIT})": {
        "unweighted": H / 2, "branches_added": H, "weights_swapped": H / 3, "one_branch": 2 * H / 3,
        "roles_swapped": (log2(3) - 2 / 3) / 2, "gain_for_entropy": 1 - 2 * H / 3,
    },
    f"information_gain({SPLIT})": {"unweighted": 1 - H / 2, "entropy_for_gain": 2 * H / 3},
    "information_gain([0, 0, 0, 1], [0, 0, 1, 1])": {"parent_as_one": 0.5},
    f"split_gini({SPLIT})": {"unweighted": 3 / 16, "fall_for_impurity": 1 / 4},
    f"split_error({SPLIT})": {"accuracy_for_error": 5 / 6, "count_for_rate": 1, "split_ignored": 1 / 2},
    "best_split([[0, 0], [0, 1], [1, 1], [1, 0]], [0, 0, 1, 1])": {"least_gain": 1, "error_for_entropy": 0},
    "distances([[3, -4]], [0, 0])": {"other_metric": [7], "root_dropped": [25], "largest_difference": [4]},
    'distances([[3, -4]], [0, 0], "manhattan")': {"signs_kept": [1]},
    "knn([[0], [1], [2], [8], [9]], [0, 1, 1, 0, 0], [0], 3)": {"nearest_only": 0, "all_vote": 0},
    f"knn_loocv({LINE}, [0, 0, 1, 1], 1)": {"own_neighbour": 0, "n_minus_1": 1 / 3, "count_for_rate": 1},
    f"knn_regression({LINE}, [1, 2, 9, 20], [-1], 3)": {
        "one_too_many": 8, "one_too_few": 1.5, "all_averaged": 8, "not_averaged": 12, "median": 2, "kth_only": 9,
        "over_n": 3, "distance_weighted": (1 + 1 + 9 / 4) / 1.75,
    },
    "perceptron([[2], [-3], [1]], [1, -1, -1], 1)": {
        "zero_is_positive": [2, -2], "always_updates": [4, -1], "bias_not_updated": [1, 0], "label_dropped": [3, 2],
        "update_subtracted": [-5, 0], "extra_epoch": [0, -1],
    },
    "perceptron_updates([[2], [-3], [1]], [1, -1, -1], 1)": {"always_updates": 3},
    "margin([[2, 0], [-4, 0]], [1, -1], [3, 4, 1])": {
        "not_normalized": 7, "bias_in_norm": 7 / sqrt(26), "norm_squared": 7 / 25, "l1_norm": 1, "farthest_point": 2.2,
        "mean_distance": 1.8, "canonical_assumed": 0.2, "full_width": 2.8,
    },
    "max_margin([[0], [4], [12]], [-1, 1, 1])": {
        "sides_swapped": [-0.5, 1], "bias_sign": [0.5, 1], "half_scale": [0.25, -0.5], "unit_norm": [1, -2],
        "class_means": [0.25, -1],
    },
    "least_squares([[1, 0], [1, 2]], [1, 5])": {
        "not_inverted": [32, 52], "right_side_only": [6, 10], "features_apart": [3, 2.5], "determinant_dropped": [4, 8]
    },
    "ridge([[1], [2]], [1, 3], 3)": {
        "penalty_ignored": [7 / 5], "penalty_subtracted": [7 / 2], "penalty_doubled": [7 / 11],
        "penalty_halved": [7 / 6.5], "penalty_squared": [7 / 14], "mean_for_sum": [7 / 11], "penalty_on_right": [2],
    },
    "mse([[1], [2]], [0, 5], [1])": {
        "sum_for_mean": 10, "half_added": 2.5, "root_taken": sqrt(5), "not_squared": 2, "mean_squared": 1
    },
    "mse_gradient([[1], [2]], [0, 5], [1])": {"two_dropped": [-2.5], "sign_flipped": [5], "features_dropped": [-2]},
    "logistic_loss([[1], [0]], [1, 0], [1])": {
        "log_base_2": -log2(S / 2) / 2, "sigmoid_sign": -log((1 - S) / 2) / 2, "zeros_dropped": -log(S) / 2,
        "squared_error": ((1 - S) ** 2 + 0.25) / 2,
    },
    "logistic_loss([[1]], [0], [1])": {"labels_ignored": -log(S)},
    "logistic_gradient([[2]], [0], [0.5])": {"sigmoid_dropped": [2], "slope_kept": [2 * S * S * (1 - S)]},
    f"forward({NET})": {
        "bias_dropped": [4, 8], "activation_dropped": [5, 0], "weights_transposed": [12, -4], "output_activated": [5, 1]
    },
    'forward(network([[[1]]], [[-1]], ["sigmoid"]), 3)': {"last_activation_dropped": [2]},
    f'network_loss({NEURON}, "squared")': {"half_dropped": 0.25},
    f'network_loss({NEURON}, "cross_entropy")': {"log_base_2": 1, "sign_dropped": -log(2)},
    f'bias_gradient({NEURON}, "squared", 1)': {"output_slope_dropped": [-0.5], "half_dropped": [-0.25]},
    f'bias_gradient({NET}, [0, 0], "squared", 1)': {"slope_dropped": [7, 1], "not_transposed": [5, 0]},
    f'weight_gradient({NET}, [0, 0], "squared", 2)': {
        "input_dropped": [[5, 5], [1, 1]], "input_not_activated": [[25, -5], [5, -1]],
        "gradient_transposed": [[25, 5], [0, 0]],
    },
    "parameter_count([4, 3, 2])": {
        "biases_dropped": 18, "input_biases": 27, "bias_per_layer": 20, "output_biases_dropped": 21,
        "biases_of_senders": 25, "bias_per_weight": 36, "bias_unit_fed": 32, "units_counted": 9,
        "last_layer_dropped": 15, "sizes_multiplied": 29,
    },
    "convolve([[1, 2], [3, 4]], [[1, 10], [0, 0]])": {
        "kernel_flipped": [[34]], "kernel_transposed": [[31]], "averaged": [[5.25]]
    },
    "convolve([[1, 2], [3, 4]], [[1]])": {"output_transposed": [[1, 3], [2, 4]]},
    "max_pool([[1, 2], [3, -4]], 2)": {"average_pooling": [[0.5]], "sum_pooling": [[2]], "largest_size": [[-4]]},
    "conv_output(21, 5, 3, 2)": {
        "one_dropped": 6, "padding_ignored": 6, "padding_once": 7, "stride_ignored": 21, "kernel_ignored": 9,
        "rounded_up": 8, "stride_only": 7,
    },
    "conv_parameters(3, 2, 10)": {
        "channels_dropped": 100, "one_filter": 19, "one_bias": 181, "bias_per_channel": 200, "bias_per_place": 270,
        "side_for_area": 70,
    },
    "attention([[1, 1, 1, 1]], [[1, 0, 0, 0], [1, 1, 1, 0]], [[0], [1]])": {
        "not_scaled": [[1 / (1 + e**-2)]], "scaled_by_d": [[1 / (1 + e**-0.5)]], "exponential_dropped": [[0.75]],
        "softmax_dropped": [[1.5]], "keys_mixed": [[1, S, S, 0]],
    },
    "attention_weights([[0], [0]], [[1], [2]], true)": {"mask_ignored": [[0.5, 0.5], [0.5, 0.5]]},
    "naive_bayes([[0], [0], [1], [1]], [0, 0, 0, 1], [1], 1)": {
        "not_normalized": [3 / 10, 1 / 6], "prior_ignored": [3 / 8, 5 / 8], "prior_smoothed": [6 / 11, 5 / 11],
        "smoothing_ignored": [0.5, 0.5], "numerator_only": [0.5, 0.5], "added_once": [0.6, 0.4],
        "counts_for_likelihoods": [0.75, 0.25],
    },
    "naive_bayes([[0, 0], [1, 0]], [0, 1], [0, 0])": {"likelihoods_added": [2 / 3, 1 / 3]},
    "smoothed_estimate(2, 10, 5, 1)": {
        "two_values": 3 / 12, "denominator_only": 2 / 15, "total_dropped": 3 / 5, "count_dropped": 1 / 15,
        "uniform_guess": 1 / 5, "total_smoothed": 3 / 20,
    },
    f"hmm_likelihood({HMM})": {
        "transition_transposed": 0.15 + 0.22, "start_ignored": 0.0875 + 0.575, "extra_transition": 0.0815 + 0.627,
        "transitions_ignored": 0.36, "max_for_sum": 0.2, "one_last_state": 0.38, "last_symbol_dropped": 0.6,
    },
    f"hmm_forward({HMM})": {"normalized": [[2 / 3, 1 / 3], [11 / 49, 38 / 49]]},
    f"hmm_posterior({HMM})": {
        "filtered": [[2 / 3, 1 / 3], [11 / 49, 38 / 49]], "not_normalized": [[0.3, 0.19], [0.11, 0.38]]
    },
    f"viterbi({HMM})": {"no_backtracking": [0, 1], "emissions_only": [1, 1], "marginals": [0, 1]},
    f"viterbi_probability({HMM})": {"sum_for_max": 0.49, "conditional": 20 / 49},
    "d_separated([[1, 3], [2, 3], [3, 4]], 1, 2, [4])": {"descendants_ignored": True, "evidence_ignored": True},
    "d_separated([[1, 3], [2, 3]], 1, 2, [3])": {"collider_as_chain": True, "collider_never_opens": True},
    "graph_parameters([[1, 3], [2, 3]], 3)": {
        "entries_counted": 33, "full_joint": 26, "parents_added": 16, "roots_dropped": 18, "edges_ignored": 6,
        "one_per_table": 30, "rows_counted": 11, "children_for_parents": 14,
    },
    f"value_iteration({MDP}, 2)": {
        "no_discount": [4, 8], "reward_discounted": [1, 3], "one_sweep_short": [1, 4], "one_sweep_more": [3, 7],
        "actions_averaged": [1.375, 3.875], "in_place": [2, 6],
    },
    f"optimal_values({MDP})": {"next_reward_only": [1, 4], "myopic_policy": [2, 8], "stays_put": [2, 8]},
    f"optimal_policy({MDP})": {"myopic_policy": [0, 0]},
    "q_update(2, 3, [4, 8], 0.25, 0.5)": {
        "future_ignored": 2.25, "target_only": 7, "weights_swapped": 5.75, "reward_dropped": 2.5,
        "swapped_alpha_gamma": 3.5, "mean_for_max": 3, "min_for_max": 2.75, "old_value_kept": 3.75, "change_only": 1.25,
    },
    "discounted_return([1, 10, 100], 0.1)": {
        "first_discounted": 0.3, "discounted_once": 12, "all_discounted_once": 11.1, "discount_starts_late": 21,
        "order_reversed": 101.01, "last_dropped": 2, "first_dropped": 2, "one_minus_gamma": 91,
    },
    'grid_values([[".", "#", ".", 8]], 0.5, -1)': {
        "walls_ignored": [[0.5, 0, 8, 0]], "exit_discounted": [[-2, 0, 4, 0]], "steps_free": [[0, 0, 8, 0]]
    },
    "nearest_centres([[0, 0]], [[2, 2], [3, 0]])": {"manhattan": [1]},
    f"kmeans({POINTS}, 1)": {
        "old_centre_included": [[2.25, 0], [19, 0]], "sum_for_mean": [[9, 0], [20, 0]], "median": [[1, 0], [20, 0]],
        "moved_halfway": [[1.5, 0], [19, 0]], "one_step_more": [[3, 0], [20, 0]],
    },
    f"kmeans_cost({POINTS})": {
        "not_squared": 11, "all_centres": 465 + 717, "farthest_centre": 1113, "first_centre": 465,
        "mean_for_sum": 69 / 4, "averaged_over_centres": 69 / 2, "centres_moved": 38,
    },
    "kmeans_cost([[1, 2]], [[0, 0]])": {"manhattan_squared": 9},
    "covariance([[0, 0], [2, 4]])": {
        "n_minus_1": [[2, 4], [4, 8]], "not_divided": [[2, 4], [4, 8]], "not_centred": [[2, 4], [4, 8]],
        "variances_only": [[1, 0], [0, 4]],
    },
    "principal_component([[0, 0], [3, 4]])": {
        "least_variance": [0.8, -0.6], "entries_swapped": [0.8, 0.6], "sign_of_covariance": [0.6, -0.8],
        "widest_axis": [0, 1],
    },
    "explained_variance([[2, 2], [-2, -2], [1, -1], [-1, 1]])": {
        "not_shares": [4, 1], "feature_variances": [0.5, 0.5], "deviations": [2 / 3, 1 / 3],
        "squared": [16 / 17, 1 / 17], "rising": [0.2, 0.8],
    },
    f"accuracy({OUTCOMES})": {"complement": 0.3, "share_of_all": 0.3, "balanced": 0.7},
    f"precision({OUTCOMES})": {"gave_recall": 0.6, "gave_specificity": 0.8, "both_errors": 0.5},
    f"recall({OUTCOMES})": {"gave_precision": 0.75, "gave_accuracy": 0.7},
    f"f1({OUTCOMES})": {
        "arithmetic_mean": 0.675, "geometric_mean": sqrt(0.45), "two_dropped": 1 / 3, "negative_class": 8 / 11
    },
    "auc([1, 0, 0], [0.4, 0.4, 0.1])": {
        "area_above": 0.25, "ties_lost": 0.5, "ties_won": 1, "all_pairs": 0.5, "one_threshold": 2 / 3
    },
    "adaboost_alpha(0.2)": {
        "half_dropped": log(4), "ratio_inverted": -log(2), "log_dropped": 2, "error_only": log(5) / 2
    },
    "adaboost_weights([0.2, 0.8], [false, true])": {
        "not_normalized": [0.2 * exp(log(2)), 0.4], "right_ones_raised": [1 / 17, 16 / 17], "half_dropped": [0.8, 0.2],
        "right_ones_kept": [1 / 3, 2 / 3], "error_unweighted": [0.2, 0.8],
    },
    "majority_error(3, 0.1)": {
        "bare_majority": 0.027, "all_wrong": 0.001, "any_wrong": 0.271, "minority": 0.271, "orders_dropped": 0.01,
        "others_ignored": 0.03, "no_gain": 0.1, "divided_by_n": 0.1 / 3,
    },
}  # fmt: skip


def working(call):
    solver = SHIPPED_ONLY.solver(call.partition("(")[0])
    return "\n\n".join(parse(call).evaluate({}, FUNCTIONS | {solver.name: lambda *args: solver.working_for(args, {})}))


@pytest.mark.parametrize("call", CASES, ids=lambda call: call[:30])
def test_mistakes_lead_where_their_feedback_says_and_the_working_typesets(call):
    found = mistaken(call)
    for name, expected in CASES[call].items():
        assert np.array(found[name], float) == pytest.approx(np.array(expected, float)), name
    feedback = [made.say for made in SHIPPED_ONLY.solver(call.partition("(")[0]).mistakes]
    assert math_faults("\n\n".join([working(call), *feedback])) == []


@pytest.mark.parametrize(
    ("call", "line"),
    [
        (f"knn({LINE}, [0, 0, 1, 1], [4], 1)", "| $x_{3}$ | $3$ | $1$ | $1$ |"),
        ("perceptron([[2], [-3], [1]], [1, -1, -1], 1)", "| $1$ | $-1$ | $3$ | yes | $1$ | $0$ |"),
        (f"forward({NET})", r"| $1$ | $(5,\, -1)$ | relu | $(5,\, 0)$ |"),
        (f'bias_gradient({NET}, [0, 0], "squared", 1)', r"gives $\delta_{1} = (7,\, 0)$"),
        (f"viterbi({HMM})", r"$\max(0.4 \cdot 0.5, 0.2 \cdot 0.9) \cdot 1 = 0.2$"),
        ("d_separated([[1, 3], [2, 3]], 1, 2, [])", "| 1 → 3 ← 2 | blocked: the arrows meet at 3"),
    ],
    ids=lambda text: text[:12],
)
def test_the_working_shows_each_step(call, line):
    assert line in working(call)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("entropy([])", "labels must be a list of 1 to 200"),
        ("information_gain([0, 1], [0])", "labels has 2 and feature has 1"),
        ("knn([[0], [1, 2]], [0, 1], [0], 1)", "rows of one length"),
        (f"knn({LINE}, [0, 0, 1, 1], [0], 5)", "k cannot be 5"),
        (f'knn({LINE}, [0, 0, 1, 1], [0], 1, "cosine")', '"euclidean" or "manhattan"'),
        ("perceptron([[1]], [0], 1)", "each 1 or -1"),
        ("perceptron([[1]], [1], 1000)", "from 0 to 100"),
        ("logistic_loss([[1]], [-1], [1])", "each 0 or 1"),
        ('network([[[1, 2]], [[1, 2]]], [[0], [0]], ["relu", "relu"])', "must be 1×1, not 1×2"),
        (f'bias_gradient({NET}, [0, 0], "squared", 3)', "no layer 3"),
        (f'network_loss({NET}, [0, 1], "cross_entropy")', "softmax or sigmoid"),
        ("convolve([[1]], [[1, 1]])", "does not fit"),
        ("convolve([[1]], [[1]], 1, 900)", "a padded image may have"),
        ("hmm([0.5, 0.6], identity(2), identity(2))", "sum to 1"),
        ("d_separated([[1, 2], [2, 1]], 1, 2)", "has a cycle"),
        ("d_separated([[1, 2]], 1, 3)", "no node 3"),
        ("optimal_values(mdp([[[1]]], [[1]], 1))", "discount below 1"),
        ("attention_weights(identity(33), identity(33))", "at most 32"),
        ("covariance(identity(11))", "at most 10"),
        ("mse(identity(50), range(50), range(50))", "at most 2,000"),
        ("auc([1, 1], [0, 1])", "both classes"),
        ('id3([[0, 0], [1, 1]], [0, 1], ["a", "b"])', "tie"),
        ('id3([[0, 0], [1, 1]], [0, 1], ["a"])', "2 features, but 1 names"),
        ('merge_heights([[0], [1], [2]], "single")', "tie"),
        ("kernel_ridge([[1, 1], [1, 1]], [0, 1], 0)", "to have an inverse"),
        ('bigram_probability(["a", "b"], ["a", "z"])', "two words of the text"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_arguments_are_refused_with_the_cause(call, message):
    with pytest.raises(MathError, match=message):
        solve(call)


def test_id3_writes_its_tree_as_plot_tree_takes_it():
    tree = solve('id3([[0, 0], [0, 1], [1, 0], [1, 1], [0, 1]], ["no", "no", "no", "yes", "no"], ["a", "b"])')
    assert tree == ["a", ["0", "no"], ["1", ["b", ["0", "no"], ["1", "yes"]]]]
