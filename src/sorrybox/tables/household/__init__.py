"""A household: its key, members, scores and what its devices share. docs/household.md describes it."""
