"""A character behind a read-only link, without its secrets."""
