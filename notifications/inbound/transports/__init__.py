"""The ways in. Each hands its messages to `receiving.receive`."""
