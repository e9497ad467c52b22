"""The pages that show site-days and close them."""
