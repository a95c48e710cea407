"""Settings, root URLs, middleware and the command's entry point."""
