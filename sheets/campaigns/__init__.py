"""Campaigns: members, approval, scenarios and the GM's decisions."""
