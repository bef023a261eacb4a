from genuslab.studies.genericity import vector_file

INSTANCES = settings.instance_vectors
WORD_VECTORS = [] if INSTANCES.pretrained else plan.vectors(INSTANCES.model)
INSTANCE_NEEDS = needs(
    lambda w: 500
    + sizes.vocabulary("modern")
    + (
        2 * sizes.of_files([INSTANCES.pretrained])
        if INSTANCES.pretrained
        else sizes.vectors(INSTANCES.model, sizes.words("modern"))
    ),
    lambda w: 10 + sizes.words("modern") / 50,
)


rule instance_vectors:
    """Study 3: average the windows and compare the classes."""
    input:
        shards=plan.shards("modern"),
        sample=rules.sample_mentions.output.sample,
        marks=rules.mask_mentions.output.marks if INSTANCES.maskings != ["plain"] else [],
        vectors=WORD_VECTORS,
    output:
        tables=directory(TABLES / "instance_vectors"),
        saved=[
            vector_file(plan.results / "vectors", "instance_vectors", f"window_{n}", masking)
            for n in INSTANCES.windows
            for masking in INSTANCES.maskings
        ],
    log:
        LOGS / "instance_vectors.log",
    benchmark:
        LOGS / "instance_vectors.time.tsv"
    conda:
        "../envs/shell.yaml"
    resources:
        **INSTANCE_NEEDS,
    params:
        **step(
            "studies.instance_vectors.steps.instance_vectors",
            "Comparing instance vectors",
            words=settings.model(INSTANCES.model).words,
            settings=INSTANCES,
            limits=settings.mentions,
            seed=settings.seed,
        ),
    shell:
        STEP


rule all_instance_vectors:
    """Run study 3."""
    input:
        rules.instance_vectors.output.tables,
