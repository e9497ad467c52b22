"""The arithmetic of bills. It uses no Django, clock or database."""
