"""Search through the states themselves. `bfs` is the reference for every other engine."""
