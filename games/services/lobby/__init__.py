"""A game before it starts: its terms, its seats and its invitations."""
