"""Long runs that CI only samples: `python -m stress fuzz` and `python -m stress matches`, from the tests' folder."""
