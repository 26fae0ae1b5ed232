"""Lesson 01: the output of a unit."""

LABS = ["unit"]
PLOTS = "single_layer"
