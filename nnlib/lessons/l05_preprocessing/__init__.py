"""Lesson 05: preprocessing."""

LABS = ["column_scale", "preparation"]
PLOTS = "preparation"
