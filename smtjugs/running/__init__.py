"""What every engine runs under: a time limit, Ctrl-C, and the record of what is proved."""
