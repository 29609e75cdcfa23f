Hint = tuple
