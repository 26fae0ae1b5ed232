"""Lesson 09: overfitting."""

LABS = ["overfitting"]
PLOTS = "generalisation"
