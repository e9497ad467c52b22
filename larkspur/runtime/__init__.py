"""Finds, starts and watches the processes that Larkspur is made of. It never imports Django."""
