"""What a store holds: a site's plans and its lessons, as data."""
