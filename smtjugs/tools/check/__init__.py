"""Plans that someone else made: formats give lines, lines give phrases, and a replay judges."""
