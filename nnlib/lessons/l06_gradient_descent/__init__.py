"""Lesson 06: gradient descent."""

LABS = ["descent", "descent_map"]
PLOTS = "downhill"
