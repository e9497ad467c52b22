"""Raw SQL on reference data: writing it with its history, and loading it as arrays."""
