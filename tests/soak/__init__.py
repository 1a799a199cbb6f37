"""Long seeded runs on virtual time, and fuzzing: `make soak`. Each part returns its figures."""
