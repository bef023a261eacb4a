rule word2vec:
    """Train one period's model."""
    input:
        shards=plan.shards("historical"),
    output:
        vectors=WORK / "word2vec" / "{period}.npz",
        counts=WORK / "word2vec" / "{period}.json",
    log:
        LOGS / "word2vec-{period}.log",
    benchmark:
        LOGS / "word2vec-{period}.time.tsv"
    params:
        step=plan.step(
            "word2vec",
            targets=settings.change.targets,
            period=lambda w: plan.periods[w.period],
            model=settings.word2vec,
            min_words=settings.change.min_words,
            seed=settings.seed,
        ),
        files=plan.checksums([settings.change.targets]),
    shell:
        "{STEP} {params.step:q} --shards {input.shards:q} "
        "--vectors {output.vectors:q} --counts {output.counts:q} 2>&1 | tee {log:q} >&2"


rule change:
    """Study 1: list the targets' neighbours and compare them across periods."""
    input:
        vectors=expand(rules.word2vec.output.vectors, period=plan.periods),
        counts=expand(rules.word2vec.output.counts, period=plan.periods),
    output:
        tables=directory(WORK / "tables" / "change"),
    log:
        LOGS / "change.log",
    benchmark:
        LOGS / "change.time.tsv"
    params:
        step=plan.step("change", settings=settings.change, min_count=settings.word2vec.min_count),
    shell:
        "{STEP} {params.step:q} --vectors {input.vectors:q} --counts {input.counts:q} "
        "--tables {output.tables:q} 2>&1 | tee {log:q} >&2"
