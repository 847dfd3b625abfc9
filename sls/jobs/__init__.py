"""The library call behind each command: objects in, a result out, and no file written."""
