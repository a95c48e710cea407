"""What is drawn from the operating system's generator."""

import secrets


def throw_die() -> int:
    return secrets.randbelow(6) + 1


def new_id() -> str:
    return secrets.token_hex(5)
