"""From the elements that won to selectors that will find their like on the site's other pages."""
