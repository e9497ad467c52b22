"""The pages of the market and of reconciliation."""
