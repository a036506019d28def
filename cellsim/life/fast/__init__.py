"""Faster ways to the same answer: shifted slices, 64 cells to a word, a compiler, Hashlife."""
