"""What a skilled user would run in place of Kith. Each job reads its own files, and returns one number to compare."""
