"""Lesson 10: learning rate and momentum."""

LABS = ["ravine", "rolling_ball", "side_by_side", "rate_map"]
PLOTS = "momentum"
