"""What a host needs beyond serving: the admin for accounts, and the clean-up."""
