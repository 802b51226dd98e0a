"""What things do, from the running game's rules, and tables that compare them."""
