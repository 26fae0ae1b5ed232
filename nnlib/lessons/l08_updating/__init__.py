"""Lesson 08: updating and stopping."""

LABS = ["updating_race", "stopping_rules"]
PLOTS = "updating"
