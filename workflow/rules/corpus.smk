rule demo:
    """Generate the synthetic corpora, and the list of what is planted in the modern one."""
    input:
        history=plan.history(),
    output:
        historical=WORK / "demo" / "synthetic-historical.tsv",
        modern=WORK / "demo" / "synthetic-modern.tsv",
        planted=WORK / "demo" / "planted.tsv",
    log:
        LOGS / "demo.log",
    benchmark:
        LOGS / "demo.time.tsv"
    params:
        step=plan.step("demo", settings=settings.demo, seed=settings.seed),
    shell:
        "{STEP} {params.step:q} --historical {output.historical:q} --modern {output.modern:q} "
        "--planted {output.planted:q} 2>&1 | tee {log:q} >&2"


rule tokenise:
    """Read a batch of files into a shard."""
    input:
        history=plan.history(),
        generated=plan.batch if settings.demo else [],
        pipeline=lambda w: rules.fetch_pipeline.output if plan.is_tagged(w.corpus) else [],
    output:
        shard=directory(WORK / "{corpus}" / "shard-{shard}"),
    log:
        LOGS / "tokenise-{corpus}-{shard}.log",
    benchmark:
        LOGS / "tokenise-{corpus}-{shard}.time.tsv"
    params:
        step=plan.step("tokenise", files=plan.batch),
        files=lambda w: plan.checksums(plan.batch(w)),
    shell:
        "{STEP} {params.step:q} --pipeline {input.pipeline:q} --shard {output.shard:q} "
        "2>&1 | tee {log:q} >&2"


rule survey:
    """Count a corpus, and stop the run early if it is of no use."""
    input:
        shards=lambda w: plan.shards(w.corpus),
    output:
        tables=directory(WORK / "tables" / "corpus-{corpus}"),
    log:
        LOGS / "survey-{corpus}.log",
    benchmark:
        LOGS / "survey-{corpus}.time.tsv"
    priority: 3
    params:
        step=plan.step("survey", corpus=lambda w: w.corpus, years=plan.years),
    shell:
        "{STEP} {params.step:q} --shards {input.shards:q} --tables {output.tables:q} "
        "2>&1 | tee {log:q} >&2"
