"""The page on which tariff staff build a plan from charges."""
