from genuslab.studies.genericity import vector_file


rule encode:
    """Encode some of the mentions in every context."""
    input:
        shards=plan.shards("modern"),
        sample=rules.sample_mentions.output.sample,
        marks=rules.mask_mentions.output.marks if settings.bert.maskings != ["plain"] else [],
        encoder=rules.fetch_encoder.output.record,
    output:
        vectors=WORK / "bert" / "vectors-{part}.npz",
    log:
        LOGS / "encode-{part}.log",
    benchmark:
        LOGS / "encode-{part}.time.tsv"
    priority: 1
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(
            2000,
            lambda w: 1
            + min(sizes.words("modern"), 3)
            * len(settings.bert.conditions)
            * len(settings.bert.maskings)
            / 2,
        ),
    params:
        **step(
            "studies.bert.steps.encode",
            "Encoding mentions with BERT",
            part=lambda w: int(w.part),
            parts=settings.bert.encoding_jobs,
            settings=settings.bert,
            limits=settings.mentions,
        ),
    shell:
        STEP


rule bert:
    """Study 4: compare the classes in each context."""
    input:
        sample=rules.sample_mentions.output.sample,
        vectors=expand(rules.encode.output.vectors, part=range(settings.bert.encoding_jobs)),
    output:
        tables=directory(TABLES / "bert"),
        saved=[
            vector_file(plan.results / "vectors", "bert", context, masking)
            for context in settings.bert.conditions
            for masking in settings.bert.maskings
        ],
    log:
        LOGS / "bert.log",
    benchmark:
        LOGS / "bert.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **needs(600 + settings.bert.max_mentions / 10, 1 + settings.bert.max_mentions / 1000),
    params:
        **step(
            "studies.bert.steps.bert",
            "Comparing BERT vectors",
            settings=settings.bert,
            limits=settings.mentions,
            seed=settings.seed,
        ),
    shell:
        STEP


rule all_bert:
    """Run study 4."""
    input:
        rules.bert.output.tables,
        rules.fetch_encoder.output.record,
