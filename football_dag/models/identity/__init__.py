"""One identity for each person and club, whatever a source or a user calls them."""
