"""Marking returned notebooks."""
