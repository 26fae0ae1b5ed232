"""Lesson 15: your own data."""

LABS = ["table"]
