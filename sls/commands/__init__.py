"""The command line. A command parses its options, calls one job and renders the result."""
