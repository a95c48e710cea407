"""World kits: editing a campaign’s, loading and exporting one, and those that we ship."""
