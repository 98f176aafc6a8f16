"""What examples taught, kept for each site and field apart from the plans, and how it steers the learner."""
