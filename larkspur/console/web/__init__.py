"""The pages that span the apps, and the menu."""
