WORD_VECTORS_ONLY = {"dimensions", "min_count"}
events = partial(sizes.events, settings.ndl.max_events)


rule ndl:
    """Study 2: learn the cue weights and compare the classes."""
    input:
        shards=plan.shards("modern"),
        nouns=rules.find_mentions.output.nouns,
        sample=rules.sample_mentions.output.sample,
        marks=rules.mask_mentions.output.marks,
    output:
        tables=directory(TABLES / "ndl"),
    log:
        LOGS / "ndl.log",
    benchmark:
        LOGS / "ndl.time.tsv"
    priority: 1
    conda:
        "../envs/shell.yaml"
    threads: lambda w: 1 + min(int(4 * events()), 3)
    resources:
        **needs(
            lambda w: 800 + sizes.vocabulary("modern") + 1500 * events(),
            lambda w: 1
            + events() * (1 + len(GROUP_BY) + settings.ndl.lexicon_words / 10_000)
            + sizes.words("modern") / 100,
        ),
    params:
        **step(
            "studies.ndl.steps.ndl",
            "Discriminative learning",
            settings=settings.ndl.model_dump(exclude={"permutations", *WORD_VECTORS_ONLY}),
            limits=settings.mentions,
            seed=settings.seed,
        ),
    shell:
        STEP


rule ndl_shuffles:
    """Study 2: learn again and again with shuffled labels."""
    input:
        shards=plan.shards("modern"),
        nouns=rules.find_mentions.output.nouns,
        sample=rules.sample_mentions.output.sample,
    output:
        tables=directory(TABLES / "ndl_shuffles"),
    log:
        LOGS / "ndl_shuffles.log",
    benchmark:
        LOGS / "ndl_shuffles.time.tsv"
    priority: 1
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(
            lambda w: 500 + sizes.vocabulary("modern") + 1000 * events(),
            lambda w: 1 + events() * settings.ndl.permutations / 120 + sizes.words("modern") / 100,
        ),
    params:
        **step(
            "studies.ndl.steps.ndl_shuffles",
            "Discriminative learning with shuffled labels",
            settings=settings.ndl.model_dump(
                exclude={"lexicon_words", "stereotypicality", *WORD_VECTORS_ONLY}
            ),
            seed=settings.seed,
        ),
    shell:
        STEP


rule all_ndl:
    """Run study 2."""
    input:
        rules.ndl.output.tables,
        rules.ndl_shuffles.output.tables,
