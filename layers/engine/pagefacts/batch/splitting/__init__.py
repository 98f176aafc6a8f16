"""From a dropped object to chunks on the work queue."""
