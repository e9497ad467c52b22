"""Pure arithmetic on site-days: no Django, clock or database."""
