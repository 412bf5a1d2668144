"""The mailbox page: a small mail client for a site on one's own machine, which has no relay."""
