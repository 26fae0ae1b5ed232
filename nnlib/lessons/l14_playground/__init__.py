"""Lesson 14: playground."""

LABS = ["playground"]
