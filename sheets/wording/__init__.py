"""The words for what `rules` gives as data, in the reader's language."""
