"""A worked incident: generated reads, played through the product's own operations."""
