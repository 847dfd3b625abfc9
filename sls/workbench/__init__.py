"""`serve`: the workbench in the browser, a thin layer over the calls of the commands."""
