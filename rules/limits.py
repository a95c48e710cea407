"""Sizes past which input is refused. None is a game rule: all sit well above real use."""

NAME_LENGTH = 120
NOTE_LENGTH = 2_000
TEXT_LENGTH = 50_000
ROWS = 200
DICE = 100
COUNTER = 999
BUDGET = 9_999
AWARDS = 1_000
QUANTITY = 999_999
AMOUNT_DIGITS = 12
AMOUNT_DECIMALS = 4
