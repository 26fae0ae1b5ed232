"""Lesson 04: error functions."""

LABS = ["fit_line", "fit_logistic", "accuracy_or_error"]
PLOTS = "fitting"
