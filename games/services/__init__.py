"""The only code that changes a game.

A door opens a game with `changes.changing`, and calls services on the `Table` that it gets. A
service checks before it changes anything, so a `Declined` error leaves the table as it was.
Messages are in the language that the door has activated.
"""
