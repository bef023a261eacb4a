rule all_genericity:
    """Studies 2 to 4 compare their classes in their own steps, so this needs no more."""
    input:
        [],
