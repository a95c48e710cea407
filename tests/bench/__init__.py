"""Benchmarks and rehearsals on real servers: see docs/performance.md."""
