"""Lesson 00: start here."""

LABS = ["spiral"]
