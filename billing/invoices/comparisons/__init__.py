"""What sites would have paid on other plans, or on terms not yet saved. It changes nothing."""
