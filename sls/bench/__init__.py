"""The grammar writer's bench: what is done with a grammar as it stands."""
