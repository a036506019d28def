"""Telling what a pattern is. Start at `identity`."""
