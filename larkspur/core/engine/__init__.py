"""Days, half-hours, units, columns and due dates. Nothing here uses Django or a clock."""
