"""Whether cached answers are as right as fresh ones while a site's pages change."""
