"""Notes and standing orders: what the model told the seat to keep, and to do in later turns."""
