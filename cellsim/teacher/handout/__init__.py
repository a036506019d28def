"""Handing lessons out, as notebooks or as pages."""
