"""Lesson 03: multilayer networks."""

LABS = ["hidden_sum", "bent_plane"]
PLOTS = "hidden_layers"
