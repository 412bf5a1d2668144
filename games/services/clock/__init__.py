"""Deadlines, reminders, absences and time-outs."""
