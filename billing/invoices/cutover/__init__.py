"""Where the old system stops billing and Larkspur starts."""
