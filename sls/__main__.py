"""`python -m sls`."""

from sls.cli import main

if __name__ == "__main__":
    main()
