TARGET_FILE = plan.checksums([settings.change.targets])


rule find_targets:
    """Find every token of the targets."""
    input:
        shards=plan.shards("historical"),
    output:
        tokens=WORK / "target-tokens.parquet",
    log:
        LOGS / "find_targets.log",
    benchmark:
        LOGS / "find_targets.time.tsv"
    params:
        step=plan.step(
            "find_targets", targets=settings.change.targets, words=settings.word2vec.words
        ),
        files=TARGET_FILE,
    shell:
        "{STEP} {params.step:q} --shards {input.shards:q} --tokens {output.tokens:q} "
        "2>&1 | tee {log:q} >&2"


rule word2vec:
    """Train a period's models for some of the seeds, with and without each dominant source."""
    input:
        shards=plan.shards("historical"),
        tokens=rules.find_targets.output.tokens,
    output:
        models=directory(WORK / "word2vec" / "{period}" / "part-{part}"),
    log:
        LOGS / "word2vec-{period}-{part}.log",
    benchmark:
        LOGS / "word2vec-{period}-{part}.time.tsv"
    params:
        step=plan.step(
            "word2vec",
            targets=settings.change.targets,
            period=lambda w: w.period,
            seeds=lambda w: plan.seed_groups[int(w.part)],
            rerun_seeds=settings.change.rerun_seeds,
            source=settings.change.source,
            model=settings.word2vec,
            min_words=settings.change.min_words,
            seed=settings.seed,
        ),
        files=TARGET_FILE,
    shell:
        "{STEP} {params.step:q} --shards {input.shards:q} --tokens {input.tokens:q} "
        "--models {output.models:q} 2>&1 | tee {log:q} >&2"


rule shuffled_word2vec:
    """Train pairs of models after shuffling the documents between two periods."""
    input:
        shards=plan.shards("historical"),
    output:
        models=directory(WORK / "word2vec" / "{period}_with_{later}" / "part-{part}"),
    log:
        LOGS / "shuffled_word2vec-{period}-{later}-{part}.log",
    benchmark:
        LOGS / "shuffled_word2vec-{period}-{later}-{part}.time.tsv"
    params:
        step=plan.step(
            "shuffled_word2vec",
            targets=settings.change.targets,
            pair=lambda w: [w.period, w.later],
            shuffles=lambda w: plan.shuffle_groups[int(w.part)],
            model=settings.word2vec,
            min_words=settings.change.min_words,
            seed=settings.seed,
        ),
        files=TARGET_FILE,
    shell:
        "{STEP} {params.step:q} --shards {input.shards:q} --models {output.models:q} "
        "2>&1 | tee {log:q} >&2"


rule change:
    """Study 1: list the targets' neighbours and sources, and score their change."""
    input:
        shards=plan.shards("historical"),
        tokens=rules.find_targets.output.tokens,
        models=expand(
            rules.word2vec.output.models,
            period=settings.change.periods,
            part=range(len(plan.seed_groups)),
        ),
        shuffled=[
            rules.shuffled_word2vec.output.models.format(period=period, later=later, part=part)
            for period, later in settings.change.shuffled_pairs
            for part in range(len(plan.shuffle_groups))
        ],
    output:
        tables=directory(WORK / "tables" / "change"),
    log:
        LOGS / "change.log",
    benchmark:
        LOGS / "change.time.tsv"
    params:
        step=plan.step(
            "change",
            settings=settings.change,
            min_count=settings.word2vec.min_count,
            seed=settings.seed,
        ),
        files=plan.checksums([settings.change.ratings and settings.change.ratings.file]),
    shell:
        "{STEP} {params.step:q} --shards {input.shards:q} --tokens {input.tokens:q} "
        "--models {input.models:q} --shuffled {input.shuffled:q} --tables {output.tables:q} "
        "2>&1 | tee {log:q} >&2"
