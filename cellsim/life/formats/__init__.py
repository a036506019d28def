"""Patterns as text. `reading` tells the formats apart, and the others read one part each."""
