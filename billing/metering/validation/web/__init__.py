"""The pages of findings and of validation rules."""
