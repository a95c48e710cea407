"""The guide for players and GMs. Each language has its own templates: it is prose."""
