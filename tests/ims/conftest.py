from tests.stores import location, postgres, store  # noqa: F401
