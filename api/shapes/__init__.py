"""The JSON that the API reads and sends, as structs. Their docstrings go into the schema."""
