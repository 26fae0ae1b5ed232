"""Lesson 12: deep learning."""

LABS = ["depth", "deep_training"]
PLOTS = "deep"
