"""The four interfaces of §7.1–7.4. Each imports only the two systems in its name."""
