"""Z3 on a rising horizon. Read encoding.py, then horizon.py."""
