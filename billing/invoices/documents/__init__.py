"""What the customer receives: the PDF, the email, and the words that they share."""
