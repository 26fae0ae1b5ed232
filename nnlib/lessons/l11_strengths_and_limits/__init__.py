"""Lesson 11: strengths and limits."""

LABS = ["cutoff", "useless_inputs", "amount_of_data"]
PLOTS = "comparison"
