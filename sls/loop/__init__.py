"""One cycle for every level: the way round of §7, the guard, the homeostat and the description length."""
