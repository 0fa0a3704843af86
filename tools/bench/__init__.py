"""The benchmarks behind `touchline bench`. docs/performance.md has their figures."""
