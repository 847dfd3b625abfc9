"""The experiment in class identification (§8): its data base, its three phases and its report."""
