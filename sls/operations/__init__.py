"""The operations of syntactical classification (§4), one to a file."""
