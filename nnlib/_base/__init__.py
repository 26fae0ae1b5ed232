"""What the mathematics stands on: types, checks with their messages, language and storage."""
