"""Files with which another solver can confirm a result, and the check of those files."""
