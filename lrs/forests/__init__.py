"""All the parses of one sentence, packed, so that they can be asked about, narrowed down and chosen from."""
