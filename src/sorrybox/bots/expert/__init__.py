"""The `expert` bot: a solved table for Shakin', and a learned evaluator under a search for U-Build."""
