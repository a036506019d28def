"""Trying an answer, and wording the verdict."""
