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
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(),
    params:
        **step(
            "workflow.steps.demo",
            "Generating the synthetic corpora",
            settings=settings.demo,
            seed=settings.seed,
        ),
    shell:
        STEP


rule download:
    """Get a corpus into the cache, unless it is there, and check its checksum."""
    input:
        history=plan.history(),
    output:
        record=WORK / "{corpus}" / "download-{part}.json",
    log:
        LOGS / "download-{corpus}-{part}.log",
    benchmark:
        LOGS / "download-{corpus}-{part}.time.tsv"
    priority: 3
    localrule: True
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(),
    params:
        **step(
            "workflow.steps.download",
            "Getting a corpus, unless it is in the cache",
            url=lambda w: plan.download(w).url,
            checksum=lambda w: plan.download(w).checksum,
            cache=settings.cache,
        ),
    shell:
        STEP


rule tokenise:
    """Read a batch of files, or a share of an archive, into a shard."""
    input:
        history=plan.history(),
        generated=lambda w: (
            plan.batch(w).files if settings.demo and w.corpus != "substitutes" else []
        ),
        download=lambda w: plan.download_records(w.corpus, plan.batch(w)),
        pipeline=lambda w: rules.fetch_pipeline.output if plan.is_tagged(w.corpus) else [],
    output:
        shard=directory(WORK / "{corpus}" / "tokenised" / "shard-{shard}"),
    log:
        LOGS / "tokenise-{corpus}-{shard}.log",
    benchmark:
        LOGS / "tokenise-{corpus}-{shard}.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **sizes.tokenising(),
    params:
        **step(
            "workflow.steps.tokenise",
            "Tokenising",
            files=lambda w: plan.batch(w).files,
            share=lambda w: plan.batch(w).share,
            reading=lambda w: plan.corpora[w.corpus].settings.reading,
            language=lambda w: (
                settings.substitutes.language if w.corpus == "substitutes" else "de"
            ),
            parse=lambda w: plan.is_parsed(w.corpus),
        ),
    shell:
        STEP


# A rule for each corpus, since the number of outputs cannot depend on a wildcard.
for corpus, planned in plan.corpora.items():

    rule:
        """Drop duplicates and documents beyond the sample, and write the shards that studies read."""
        name:
            f"select_{corpus}"
        input:
            tokenised=plan.tokenised(corpus),
            labelled=(
                plan.labelled_documents
                if corpus == "modern" and planned.settings.max_documents
                else []
            ),
        output:
            shards=[directory(shard) for shard in plan.shards(corpus)],
            selection=WORK / corpus / "selection.parquet",
        log:
            LOGS / f"select_{corpus}.log",
        benchmark:
            LOGS / f"select_{corpus}.time.tsv"
        priority: 3
        group:
            "corpus"
        conda:
            "../envs/shell.yaml"
        resources:
            **sizes.one_pass(corpus),
        params:
            **step(
                "workflow.steps.select",
                "Looking for duplicate documents",
                years=[batch.download and batch.download.years for batch in planned.batches],
                drop_duplicates=planned.settings.drop_duplicates,
                max_documents=planned.settings.max_documents,
                seed=settings.seed if planned.settings.max_documents else 0,
            ),
        shell:
            STEP


rule survey:
    """Count a corpus, and stop the run early if it is of no use."""
    input:
        tokenised=lambda w: plan.tokenised(w.corpus),
        selection=WORK / "{corpus}" / "selection.parquet",
        downloads=lambda w: plan.download_records(w.corpus),
    output:
        tables=directory(TABLES / "corpus-{corpus}"),
    log:
        LOGS / "survey-{corpus}.log",
    benchmark:
        LOGS / "survey-{corpus}.time.tsv"
    priority: 3
    group:
        "corpus"
    conda:
        "../envs/shell.yaml"
    resources:
        **sizes.one_pass(),
    params:
        **step(
            "workflow.steps.survey",
            "Counting documents and words",
            corpus=lambda w: w.corpus,
            years=lambda w: settings.change.years if w.corpus == "historical" else None,
            skipped=lambda w: plan.corpora[w.corpus].skipped_names,
            reading=lambda w: plan.corpora[w.corpus].settings.reading,
        ),
    shell:
        STEP


rule all_corpora:
    """Read the corpora, and count them."""
    input:
        expand(rules.survey.output.tables, corpus=plan.corpora),
        rules.fetch_pipeline.output if any(map(plan.is_tagged, plan.corpora)) else [],
