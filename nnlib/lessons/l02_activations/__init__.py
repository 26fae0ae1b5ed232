"""Lesson 02: activation functions."""

LABS = ["tangent", "activation_shapes", "softmax_bars"]
PLOTS = "activation_curves"
