"""What can be done in a campaign. Each function is one transaction.

Whatever locks several rows takes the campaign first, then its characters in order of id.
"""
