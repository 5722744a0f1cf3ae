"""The solvers of each unit of the course. A module is imported when a question first calls one of its names."""

UNITS = {
    "trees": "entropy gini conditional_entropy information_gain split_gini split_error best_split",
    "neighbours": "distances knn knn_loocv knn_regression",
    "perceptron": "perceptron perceptron_updates margin max_margin support_vectors",
    "regression": "least_squares ridge mse mse_gradient",
    "logistic": "logistic_loss logistic_gradient",
    "networks": "network forward network_loss weight_gradient bias_gradient parameter_count",
    "deep": "convolve max_pool conv_output conv_parameters attention_weights attention",
    "bayes": "naive_bayes smoothed_estimate",
    "hmm": "hmm hmm_forward hmm_likelihood hmm_posterior viterbi viterbi_probability",
    "graphs": "d_separated graph_parameters",
    "rl": "mdp value_iteration optimal_values optimal_policy q_update discounted_return grid_values",
    "clustering": "nearest_centres kmeans kmeans_cost",
    "pca": "covariance principal_component explained_variance",
    "evaluation": "accuracy precision recall f1 auc",
    "ensembles": "adaboost_alpha adaboost_weights majority_error",
}
