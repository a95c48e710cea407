"""The game at the table.

A move is a function that works on a `Stage`: a scratch copy of everyone's state, with the dice
passed in. It says what happened as facts, and the caller keeps or drops the result.
"""
