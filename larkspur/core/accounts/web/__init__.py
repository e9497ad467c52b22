"""The pages for signing in, and for users and tokens."""
