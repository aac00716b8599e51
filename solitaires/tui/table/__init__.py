"""What playing and replaying share: the table, and the odds beside it."""
