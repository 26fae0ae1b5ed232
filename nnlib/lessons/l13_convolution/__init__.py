"""Lesson 13: convolution."""

LABS = ["sliding_window", "photo_filter", "draw_digit"]
