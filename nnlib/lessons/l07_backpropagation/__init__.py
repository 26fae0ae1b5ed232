"""Lesson 07: backpropagation."""

LABS = ["stepper"]
PLOTS = "two_passes"
