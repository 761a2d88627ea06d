"""Z3's plumbing: variables, bit-blasting, copying steps, and calls that can be interrupted."""
