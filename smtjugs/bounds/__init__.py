"""Lower bounds, and facts about every reachable state. Each is off unless its condition holds."""
