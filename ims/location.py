"""Where a store is. Its name, which every message uses, never holds a password."""

import re
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from ims.errors import ImsError

MEMORY = ":memory:"
_HOST = r"(?:[\w.-]+|\[[\w:.]+\])(?::\d+)?"
_HOSTS = re.compile(rf"(?<=[/@])({_HOST})(?:,{_HOST})+(?=(?:[/?][^@]*)?$)")
_FORM = "write it as postgresql://user:password@host:port/database, with %40 for an @ in the password"


class Location(NamedTuple):
    """An SQLite file, SQLite's memory, or a PostgreSQL database."""

    name: str
    path: Path | None = None
    url: URL | None = None


def locate(path_or_url: str | Path) -> Location:
    """Read a path, or an sqlite or postgresql URL."""
    spelled = str(path_or_url)
    if spelled == MEMORY:
        return Location(MEMORY)
    if not spelled:
        raise ImsError("the store's path is empty")
    if not re.match(r"[\w+]+://", spelled):
        if re.search(r":.*@|password\s*=", spelled):  # Not a path: it would put a password in a file's name.
            raise ImsError(f"the store's URL cannot be read: {_FORM}")
        return Location(spelled, Path(spelled).expanduser().absolute())
    try:
        several = _HOSTS.search(spelled) if spelled.lower().startswith("postgres") else None
        url = make_url(spelled.replace(several[0], several[1], 1) if several else spelled)
    except (ArgumentError, ValueError):
        raise ImsError(f"the store's URL cannot be read: {_FORM}") from None
    backend = url.drivername.partition("+")[0].lower()
    if backend == "sqlite":
        return locate(url.database or MEMORY)
    if backend not in ("postgresql", "postgres"):
        raise ImsError(f"a store is in SQLite or PostgreSQL, not {backend}")
    if "@" in f"{url.host}{url.database}" or (url.password and "@" in spelled.partition("?")[2]):
        raise ImsError(f"the store's URL cannot be read: {_FORM}")
    name = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
    if several:  # libpq tries them in turn. SQLAlchemy takes them only in the query.
        hosts = [make_url(f"postgresql://{host}") for host in several[0].split(",")]
        query = {
            "host": ",".join(str(h.host) for h in hosts),
            "port": ",".join(str(h.port or "") for h in hosts),
        }
        url = url._replace(host=None, port=None).update_query_dict(query)
    return Location(str(name), url=url.set(drivername="postgresql+psycopg"))
