"""The diary, the tool log and the attention map as JSON Lines, and the page that shows them."""
