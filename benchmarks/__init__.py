"""Measurements for docs/performance.md. Run each as `uv run --dev python -m benchmarks.NAME`."""
