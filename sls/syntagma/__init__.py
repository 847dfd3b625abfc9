"""`syntagma`: Day's word classes and structures, with their report and files."""
