"""What each screen may ask for. A function takes the desk and the fields of a request."""
